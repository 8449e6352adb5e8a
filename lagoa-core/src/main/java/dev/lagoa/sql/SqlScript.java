package dev.lagoa.sql;

import dev.lagoa.engine.plan.SqlTokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Splits SQL text into statements at the semicolons outside quotes and comments. */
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
        for (SqlTokens.Token token : SqlTokens.of(script)) {
            if (token.isSemicolon() && start >= 0) {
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
        return tokens.isEmpty() || tokens.get(tokens.size() - 1).isSemicolon();
    }

    private static Part part(String script, int start, int end, int[] lineEnds) {
        // No statement starts at a line break, so the search misses and returns the line number negated.
        int line = -Arrays.binarySearch(lineEnds, start);
        return new Part(script.substring(start, end).stripTrailing(), line);
    }
}
