package dev.lagoa.sql;

import java.util.Set;

/** Follows a script's tokens to tell whether it is inside BEGIN ... END. Both words may also name a column. */
final class Blocks {
    /** The words after an END that closes something other than a block. */
    private static final Set<String> OTHER_ENDS = Set.of("IF", "CASE", "WHILE", "LOOP", "REPEAT", "FOR");

    private static final Set<String> BEFORE_A_BODY = Set.of("THEN", "ELSE", "DO");
    private static final Set<String> STARTING_A_BODY = Set.of("ATOMIC", "LOOP", "REPEAT", ":");

    /** Other databases start a transaction with BEGIN, and no END follows. */
    private static final Set<String> TRANSACTION = Set.of(";", "TRANSACTION", "WORK");

    private int depth;
    private int caseExpressions;
    private boolean atStart = true;
    private boolean inHandler;

    boolean isOpen() {
        return depth > 0;
    }

    /** @param next the following word, or a semicolon if there is none */
    void read(String word, String next) {
        boolean starts = atStart;
        atStart = false;
        if (word.equals(";")) {
            atStart = true;
            inHandler = false;
            caseExpressions = 0;
        } else if (word.equals("BEGIN") && (starts || inHandler) && !TRANSACTION.contains(next)) {
            depth++;
            atStart = true;
            inHandler = false;
        } else if (starts) {
            depth -= isOpen() && word.equals("END") && !OTHER_ENDS.contains(next) ? 1 : 0;
            atStart = next.equals(":") || STARTING_A_BODY.contains(word);
        } else if (word.equals("CASE")) {
            caseExpressions++;
        } else if (word.equals("END")) {
            caseExpressions = Math.max(0, caseExpressions - 1);
        } else if (isOpen()) {
            inHandler |= word.equals("HANDLER") && next.equals("FOR");
            atStart = caseExpressions == 0 && BEFORE_A_BODY.contains(word);
        }
    }
}
