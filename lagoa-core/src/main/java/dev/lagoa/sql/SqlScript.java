package dev.lagoa.sql;

import dev.lagoa.engine.plan.SqlTokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Splits SQL text into statements at the semicolons outside quotes, comments and BEGIN ... END. */
public final class SqlScript {
    /** One statement, and the line of the script on which its text starts. */
    public record Part(String sql, int line) {}

    private SqlScript() {}

    public static List<Part> split(String script) {
        List<Part> parts = new ArrayList<>();
        int[] lineEnds = IntStream.range(0, script.length())
                .filter(i -> script.charAt(i) == '\n')
                .toArray();
        int start = -1;
        List<SqlTokens.Token> tokens = SqlTokens.of(script);
        Set<SqlTokens.Token> ends = ends(tokens);
        for (SqlTokens.Token token : tokens) {
            if (ends.contains(token) && start >= 0) {
                parts.add(part(script, start, token.start(), lineEnds));
                start = -1;
            } else if (!token.isSemicolon() && start < 0) {
                start = token.start();
            }
        }
        if (start >= 0) {
            parts.add(part(script, start, script.length(), lineEnds));
        }
        return parts;
    }

    /** Whether the text holds no unfinished statement. */
    public static boolean isComplete(String script) {
        List<SqlTokens.Token> tokens = SqlTokens.of(script);
        return tokens.isEmpty() || ends(tokens).contains(tokens.get(tokens.size() - 1));
    }

    /** The semicolons that end a statement. */
    private static Set<SqlTokens.Token> ends(List<SqlTokens.Token> tokens) {
        Set<SqlTokens.Token> ends = new HashSet<>();
        Blocks blocks = new Blocks();
        for (int i = 0; i < tokens.size(); i++) {
            SqlTokens.Token token = tokens.get(i);
            blocks.read(token.word(), i + 1 < tokens.size() ? tokens.get(i + 1).word() : ";");
            if (token.isSemicolon() && !blocks.isOpen()) {
                ends.add(token);
            }
        }
        return ends;
    }

    private static Part part(String script, int start, int end, int[] lineEnds) {
        // No statement starts at a line break, so the search misses and returns the line number negated.
        int line = -Arrays.binarySearch(lineEnds, start);
        return new Part(script.substring(start, end).stripTrailing(), line);
    }
}
