package dev.lagoa.web;

import dev.lagoa.engine.plan.Plans;
import dev.lagoa.sql.SqlScript;
import dev.lagoa.web.views.Problem;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Finds the place in a script that a statement's failure points at; failing that, the statement's start. */
final class ErrorPlace {
    /** An error that a row raises has its place only in its message, where positions count from 1. */
    private static final Pattern AT_RUN_TIME = Pattern.compile("== SQL \\(line (\\d{1,8}), position (\\d{1,8})\\) ==");

    private static final Pattern MISSING_TABLE = Pattern.compile("^There is no table '(.+?)' in ");

    private ErrorPlace() {}

    static Problem locate(Exception failure, String script, SqlScript.Piece piece) {
        Problem problem = Problem.of(failure);
        int start = script.indexOf(piece.sql(), offset(script, piece.line(), 0));
        return problem.pointingAt(Math.max(0, start) + within(piece.sql(), failure, problem.message()));
    }

    private static int within(String sql, Exception failure, String message) {
        OptionalInt line = Plans.line(failure);
        if (line.isPresent()) {
            return offset(sql, line.getAsInt(), Plans.position(failure).orElse(0));
        }
        Matcher place = AT_RUN_TIME.matcher(message);
        if (place.find()) {
            return offset(sql, Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)) - 1);
        }
        Matcher table = MISSING_TABLE.matcher(message);
        if (table.find()) {
            Matcher named = Pattern.compile("(?i)\\b(?:from|join|table|into)\\s+(?:\\w+\\.)*(`?"
                            + Pattern.quote(table.group(1)) + ")\\b")
                    .matcher(sql);
            return named.find() ? named.start(1) : 0;
        }
        return 0;
    }

    /** Spark counts code points, and the editor Java's own characters. */
    private static int offset(String text, int line, int position) {
        int start = line <= 1 ? 0 : StringUtils.ordinalIndexOf(text, "\n", line - 1) + 1;
        return text.offsetByCodePoints(
                start, Math.max(0, Math.min(position, text.codePointCount(start, text.length()))));
    }
}
