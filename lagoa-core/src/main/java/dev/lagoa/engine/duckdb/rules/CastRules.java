package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import java.math.BigDecimal;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Casts. DuckDB converts the plain values; Spark's own code decides the odd ones, and the errors. */
final class CastRules {
    /** Dates that both engines print with a four-digit year. */
    static final String PLAIN_YEAR = "year({x}) BETWEEN 1 AND 9999";

    static final int EXACT_DOUBLE_DIGITS = 15;

    private CastRules() {}

    static void register(ExpressionRules rules) {
        rules.add(Cast.class, CastRules::cast);
    }

    private static @Nullable String cast(Call<Cast> call) {
        DataType from = call.type(0);
        DataType to = call.node().dataType();
        if (from instanceof NullType) {
            return "CASE WHEN " + call.sql("{0}") + " IS NULL THEN NULL END";
        }
        if (from.sameType(to) && Types.same(from, to)) {
            return call.sql("{0}");
        }
        if (from instanceof NumericType && to instanceof NumericType) {
            return number(call, from, to);
        }
        if (from instanceof BooleanType && (to instanceof IntegralType || Types.isText(to))) {
            return call.sql("{0}");
        }
        if (from instanceof IntegralType && to instanceof BooleanType) {
            return call.sql("{0} <> 0");
        }
        if (from instanceof TimestampType && to instanceof LongType) {
            return DatetimeRules.sinceEpoch(call, 1_000_000);
        }
        if (Types.isText(from) && to instanceof BinaryType) {
            return call.sql("encode({0})");
        }
        if (Types.isText(from)) {
            return fromText(call, to);
        }
        if (Types.isText(to)) {
            return toText(call, from);
        }
        return from instanceof DatetimeType && to instanceof DatetimeType ? datetime(call, from, to) : null;
    }

    private static @Nullable String number(Call<Cast> call, DataType from, DataType to) {
        if (to instanceof DoubleType && from instanceof DecimalType decimal) {
            return decimalToDouble(call, decimal);
        }
        if (Types.isFloating(to)) {
            return to instanceof DoubleType || from instanceof IntegralType ? call.sql("{0}") : null;
        }
        if (Cast.canUpCast(from, to)) {
            return call.sql("{0}");
        }
        if (to instanceof DecimalType decimal && Types.isFloating(from)) {
            boolean roomy = from instanceof DoubleType && decimal.precision() > 12;
            String unit = BigDecimal.ONE.movePointLeft(decimal.scale()).toPlainString();
            boolean strict =
                    from instanceof DoubleType && call.node().evalMode().equals(EvalMode.ANSI());
            String template = "CAST(CAST(round({x}) AS BIGINT) AS DECIMAL(18,0)) * " + unit;
            return roomy || strict ? MathRules.roundDouble(call, decimal.scale(), template) : null;
        }
        String quotient = to instanceof DecimalType decimal
                ? DecimalDivision.rounded(call.scope(), call.child(0), decimal)
                : null;
        if (quotient != null) {
            return quotient;
        }
        String value = to instanceof IntegralType && !(from instanceof IntegralType) ? "trunc({0})" : "{0}";
        int digits = to instanceof DecimalType decimal ? decimal.precision() - decimal.scale() : digits(to);
        if (from instanceof IntegralType && to instanceof IntegralType) {
            // DuckDB drops this test where a file's statistics already meet it.
            return call.guarded("{0} BETWEEN -{x} AND {x}", value, "9".repeat(digits));
        }
        if (from instanceof DecimalType decimal && digits > 0) {
            return call.guarded("{x}", value, DecimalRules.below(call.sql("{0}"), decimal, digits));
        }
        return call.guarded("abs(CAST({0} AS DOUBLE)) < 0.9e" + digits, value);
    }

    /** DuckDB's own conversion is one exact division only for few digits. Reading the digits as text is always exact. */
    private static @Nullable String decimalToDouble(Call<Cast> call, DecimalType from) {
        if (from.precision() <= EXACT_DOUBLE_DIGITS) {
            return call.sql("{0}");
        }
        String throughText = call.sql("CAST(CAST({0} AS VARCHAR) AS DOUBLE)");
        if (from.scale() >= EXACT_DOUBLE_DIGITS) {
            return throughText;
        }
        String few = DecimalRules.below(call.sql("{0}"), from, EXACT_DOUBLE_DIGITS - from.scale());
        return call.repeating(() -> call.sql("CASE WHEN {x} THEN CAST({0} AS DOUBLE) ELSE {y} END", few, throughText));
    }

    private static @Nullable String fromText(Call<Cast> call, DataType to) {
        String shape = null;
        if (to instanceof IntegralType) {
            shape = "-?[0-9]{1," + digits(to) + "}";
        } else if (to instanceof DoubleType) {
            shape = "-?[0-9]{1,20}(\\.[0-9]{1,20})?";
        } else if (to instanceof DecimalType decimal && decimal.precision() > decimal.scale()) {
            // More places are rounded half up, for which the last whole digit leaves room.
            int whole = decimal.precision() - decimal.scale();
            shape = "-?[0-9]{1," + whole + "}" + (decimal.scale() == 0 ? "" : "(\\.[0-9]{1," + decimal.scale() + "})?")
                    + (whole > 1 && whole < 20 ? "|-?[0-9]{1," + (whole - 1) + "}\\.[0-9]{1,18}" : "");
        } else if (to instanceof DateType) {
            return parsed(
                    call,
                    "[12][0-9]{3}-[0-9]{2}-[0-9]{2}([ T][0-9:.]*)?",
                    "TRY_CAST(left({0}, 10) AS DATE)",
                    "{0} IS NOT NULL");
        } else if (Types.isTimestamp(to) && call.inUtc()) {
            String time =
                    "[12][0-9]{3}-[0-9]{2}-[0-9]{2}([ T]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\\.[0-9]{1,6})?)?";
            return parsed(call, time, DatetimeRules.fromClock("TRY_CAST({0} AS TIMESTAMP)", to), "{0} IS NOT NULL");
        }
        return shape == null ? null : call.guarded("regexp_full_match({0}, {x})", "{0}", DuckSql.text(shape));
    }

    /** Text of this shape that names a real date, by DuckDB; any other that is worth a try, by Spark's code. */
    static @Nullable String parsed(Call<?> call, String shape, String template, String worthTrying, String... extra) {
        return call.attempted(
                "CASE WHEN regexp_full_match({0}, {x}) THEN " + template + " END",
                worthTrying,
                ArrayUtils.addFirst(extra, DuckSql.text(shape)));
    }

    /** DuckDB writes 0.5 as ".5" when the type has no whole digit; Spark may write a tiny decimal with an exponent. */
    static boolean printsAlike(DataType number) {
        return number instanceof IntegralType
                || (number instanceof DecimalType decimal
                        && decimal.precision() > decimal.scale()
                        && decimal.scale() <= 6);
    }

    private static @Nullable String toText(Call<Cast> call, DataType from) {
        if (printsAlike(from)) {
            return call.sql("{0}");
        }
        if (from instanceof DecimalType decimal && decimal.precision() > decimal.scale()) {
            return call.guarded("{0} NOT BETWEEN -0.000001 AND 0.000001", "{0}");
        }
        if (from instanceof DoubleType) {
            // Elsewhere Java writes an exponent, and it may write more digits than the fewest.
            String plain =
                    "CASE WHEN {0} = 0 OR abs({0}) >= 1e-3 AND abs({0}) < 1e7 AND strlen({x}) <= 15 THEN {x} END";
            return call.attempted(plain, "{0} IS NOT NULL", call.sql("CAST({0} AS VARCHAR)"));
        }
        if (from instanceof DateType || (Types.isTimestamp(from) && call.inUtc())) {
            return call.guarded(PLAIN_YEAR, "{x}", DatetimeRules.clock(call.sql("{0}"), from));
        }
        return null;
    }

    private static @Nullable String datetime(Call<Cast> call, DataType from, DataType to) {
        if ((from instanceof TimestampType || to instanceof TimestampType) && !call.inUtc()) {
            return null;
        }
        String clock = DatetimeRules.clock(call.sql("{0}"), from);
        return to instanceof DateType ? clock : DatetimeRules.fromClock("CAST(" + clock + " AS TIMESTAMP)", to);
    }

    /** How many digits always fit in an integer type. */
    private static int digits(DataType integral) {
        return switch (integral.defaultSize()) {
            case 1 -> 2;
            case 2 -> 4;
            case 4 -> 9;
            default -> 18;
        };
    }
}
