package dev.lagoa.engine.duckdb.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagoa.engine.duckdb.DuckDbException;
import dev.lagoa.error.LagoaException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries one of Spark's errors through DuckDB, which passes on only a message. */
public final class CarriedError {
    private static final Pattern CARRIED = Pattern.compile("<lagoa ([\\w.]+) ([0-9a-f]*)>");

    private static final String DECLINED = "lagoa.declined";

    private CarriedError() {}

    /** Why a rule gave the query up on seeing a row, if one did. */
    public static Optional<String> reasonToDecline(DuckDbException failure) {
        return in(failure).filter(error -> error.condition().equals(DECLINED)).map(LagoaException::getMessage);
    }

    /** The error of Spark's that made DuckDB fail, if one did. */
    public static Optional<LagoaException> in(DuckDbException failure) {
        Matcher carried = CARRIED.matcher(failure.getMessage());
        if (carried.find()) {
            return Optional.of(new LagoaException(
                    carried.group(1), new String(HexFormat.of().parseHex(carried.group(2)), UTF_8)));
        }
        if (failure.getMessage().contains("More than one row returned by a subquery")) {
            return Optional.of(
                    new LagoaException(
                            "SCALAR_SUBQUERY_TOO_MANY_ROWS",
                            "[SCALAR_SUBQUERY_TOO_MANY_ROWS] A subquery used as a value gave more than one row. Aggregate or filter it."));
        }
        return Optional.empty();
    }

    static String message(String condition, String message) {
        return "<lagoa " + condition + " " + HexFormat.of().formatHex(message.getBytes(UTF_8)) + ">";
    }

    /** SQL that stops DuckDB and leaves the query to Spark. */
    static String declining(String reason) {
        return sql(DECLINED, reason);
    }

    /** SQL that raises the error. */
    static String sql(String condition, String message) {
        return "error('" + message(condition, message) + "')";
    }
}
