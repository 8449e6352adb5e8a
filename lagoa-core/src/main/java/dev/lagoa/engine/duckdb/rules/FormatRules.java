package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.rows.Scala;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FormatNumber;
import org.apache.spark.sql.catalyst.expressions.FormatString;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegralType;
import org.jspecify.annotations.Nullable;

/** {@code format_string} and {@code format_number}, which write numbers as the United States do. */
final class FormatRules {
    /** Plain text, or a conversion with its flag, width and places. */
    private static final Pattern PART = Pattern.compile(
            "(?<text>[^%]+)|%%|%(?<flag>[-0,]?)(?<width>[1-9]\\d?)?(?:\\.(?<places>\\d))?(?<kind>[sdf])");

    private static final int DEFAULT_PLACES = 6;
    private static final int MOST_PLACES = 9;

    private FormatRules() {}

    static void register(ExpressionRules rules) {
        rules.add(FormatString.class, FormatRules::formatString);
        rules.add(FormatNumber.class, FormatRules::formatNumber);
    }

    private static @Nullable String formatString(Call<FormatString> call) {
        String format = call.constantText(0);
        if (format == null || format.isEmpty()) {
            return null;
        }
        List<String> pieces = new ArrayList<>();
        List<String> tests = new ArrayList<>();
        Iterator<Expression> values =
                Scala.stream(call.node().children()).skip(1).iterator();
        Matcher part = PART.matcher(format);
        for (int at = 0; at < format.length(); at = part.end()) {
            if (!part.region(at, format.length()).lookingAt()) {
                return null;
            }
            String piece = part.group("kind") == null
                    ? DuckSql.text(Objects.requireNonNullElse(part.group("text"), "%"))
                    : values.hasNext() ? conversion(call.scope(), part, values.next(), tests) : null;
            if (piece == null) {
                return null;
            }
            pieces.add(piece);
        }
        // Spark computes a value that is left over, and may fail on it.
        if (values.hasNext()) {
            return null;
        }
        String text = "concat(" + String.join(", ", pieces) + ")";
        return tests.isEmpty() ? text : call.guarded("{x}", "{y}", String.join(" AND ", tests), text);
    }

    /** One value as text. Adds the tests that a row must pass. */
    private static @Nullable String conversion(Scope scope, Matcher part, Expression value, List<String> tests) {
        String ofNull;
        try {
            ofNull = String.format(Locale.US, part.group(), (Object) null);
        } catch (IllegalFormatException wrong) {
            return null;
        }
        String sql = scope.sql(value);
        String flag = part.group("flag");
        String width = Objects.requireNonNullElse(part.group("width"), "");
        String places = part.group("places");
        String kind = part.group("kind");
        DataType type = value.dataType();
        String text;
        if (kind.equals("s")
                && places == null
                && (Types.isText(type) || type instanceof BooleanType || CastRules.printsAlike(type))) {
            text = DuckSql.cast(sql, DataTypes.StringType);
            if (!width.isEmpty()) {
                // Java counts such a character twice.
                tests.add("NOT regexp_matches(" + text + ", '[^\\x00-\\x{FFFF}]')");
                String spaces = "repeat(' ', " + width + " - length(" + text + "))";
                text = flag.equals("-") ? text + " || " + spaces : spaces + " || " + text;
            }
        } else if (kind.equals("d") && type instanceof IntegralType) {
            text = number(flag, width, "d", sql);
        } else if (kind.equals("f") && type instanceof DoubleType) {
            int count = places == null ? DEFAULT_PLACES : Integer.parseInt(places);
            tests.add(MathRules.roundsAlike(sql, count));
            text = number(flag, width, "." + count + "f", sql);
        } else {
            return null;
        }
        return "coalesce(" + text + ", " + DuckSql.text(ofNull) + ")";
    }

    private static String number(String flag, String width, String conversion, String value) {
        String layout = flag.equals(",") ? width + "," : flag.replace('-', '<') + width;
        return "format('{:" + layout + conversion + "}', " + value + ")";
    }

    private static @Nullable String formatNumber(Call<FormatNumber> call) {
        if (!(call.constant(1) instanceof Integer places) || places < 0 || places > MOST_PLACES) {
            return null;
        }
        String value = call.sql("{0}");
        if (call.type(0) instanceof IntegralType) {
            return number(",", "", "d", value) + (places == 0 ? "" : " || '." + "0".repeat(places) + "'");
        }
        if (call.type(0) instanceof DoubleType) {
            return call.guarded(
                    "{x}", "{y}", MathRules.roundsAlike(value, places), number(",", "", "." + places + "f", value));
        }
        if (!(call.type(0) instanceof DecimalType decimal)) {
            return null;
        }
        // A double holds 15 digits exactly. Java keeps the sign of a value that rounds to zero.
        String rounded =
                "CAST(CAST(round_even(abs(%1$s), %2$s) AS DECIMAL(18,%2$s)) AS DOUBLE)".formatted(value, places);
        return call.guarded(
                "{x}",
                "CASE WHEN {0} < 0 THEN '-' ELSE '' END || {y}",
                DecimalRules.below(value, decimal, CastRules.EXACT_DOUBLE_DIGITS - places),
                number(",", "", "." + places + "f", rounded));
    }
}
