package dev.lagoa.engine.duckdb.rules;

import com.google.common.primitives.Ints;
import dev.lagoa.engine.duckdb.DuckSql;
import java.math.BigDecimal;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * Divides decimals as Spark does, rounding half up. DuckDB would divide doubles, so this divides their digits as
 * integers: in 64 bits where the values allow it, and else in 128.
 *
 * @param scale the places of the result
 */
record DecimalDivision(DecimalType dividend, DecimalType divisor, int scale) {
    private static final int NARROW_DIGITS = 18;
    private static final int WIDE_DIGITS = 36;

    static @Nullable String sql(Call<?> call) {
        DecimalDivision division = of(call, ((DecimalType) call.node().dataType()).scale());
        if (!division.isPossible()) {
            return null;
        }
        String digits = division.isNarrow()
                ? "CASE WHEN %s THEN %s ELSE %s END"
                        .formatted(division.fitsNarrow(NARROW_DIGITS), division.narrow(), division.wide())
                : division.wide();
        return call.guarded("{1} <> 0 AND " + division.fitsWide(), division.asDecimal(digits));
    }

    /**
     * A quotient that is then rounded to fewer places, in one short division; null for any other value. Rounding twice
     * gives the same as once while the divisor has no more digits than the second rounding drops.
     */
    static @Nullable String rounded(Scope scope, Expression value, DecimalType to) {
        if (!(value instanceof Divide divide)
                || !(divide.dataType() instanceof DecimalType from)
                || from.scale() <= to.scale()) {
            return null;
        }
        Call<Divide> call = new Call<>(scope, divide);
        DecimalDivision division = of(call, to.scale());
        if (!division.isPossible() || !division.isNarrow() || !division.neverOverflows(from)) {
            return null;
        }
        String test = "{1} <> 0 AND " + division.fitsNarrow(from.scale() - to.scale());
        String once = DuckSql.cast(division.asDecimal(division.narrow()), to);
        return call.overParameters(bound -> "CASE WHEN NOT (%s) THEN %s ELSE %s END"
                .formatted(bound.sql(test), DuckSql.cast(scope.sql(bound.node()), to), bound.sql(once)));
    }

    private static DecimalDivision of(Call<?> call, int scale) {
        return new DecimalDivision((DecimalType) call.type(0), (DecimalType) call.type(1), scale);
    }

    /** By how many places the dividend's digits move left before the division. */
    private int shift() {
        return scale - dividend.scale() + divisor.scale();
    }

    private boolean isPossible() {
        return shift() >= 0 && shift() < WIDE_DIGITS && scale < DecimalType.MAX_PRECISION();
    }

    private boolean isNarrow() {
        return Math.max(dividend.scale(), divisor.scale()) <= DecimalRules.WIDEST_NARROW_SCALE;
    }

    /** Whether the type holds any quotient of narrow values. */
    private boolean neverOverflows(DecimalType quotient) {
        return quotient.precision() - quotient.scale()
                >= Math.min(dividend.precision(), NARROW_DIGITS) - dividend.scale() + divisor.scale();
    }

    private String fitsNarrow(int mostDivisorDigits) {
        return fit(
                Math.min(IntegerQuotients.dividendDigits(shift()), NARROW_DIGITS - dividend.scale()),
                Ints.min(IntegerQuotients.DIVISOR_DIGITS, NARROW_DIGITS - divisor.scale(), mostDivisorDigits));
    }

    private String fitsWide() {
        return fit(WIDE_DIGITS - Math.max(shift(), dividend.scale()), WIDE_DIGITS - divisor.scale());
    }

    /** Tests that the two sides have at most these numbers of digits. */
    private String fit(int dividendDigits, int divisorDigits) {
        return DecimalRules.below("{0}", dividend, dividendDigits - dividend.scale()) + " AND "
                + DecimalRules.below("{1}", divisor, divisorDigits - divisor.scale());
    }

    private String narrow() {
        return IntegerQuotients.narrow(narrowDigits("{0}", dividend), shift(), narrowDigits("{1}", divisor));
    }

    private String wide() {
        return IntegerQuotients.wide(wideDigits("{0}", dividend), shift(), wideDigits("{1}", divisor));
    }

    private String asDecimal(String digits) {
        String unit = DecimalRules.literal(
                BigDecimal.ONE.movePointLeft(scale), DataTypes.createDecimalType(scale + 1, scale));
        return "CAST(" + digits + " AS DECIMAL(38,0)) * " + unit;
    }

    private static String narrowDigits(String decimal, DecimalType type) {
        return "CAST(CAST(%s AS DECIMAL(18,%s)) * %s AS BIGINT)"
                .formatted(decimal, type.scale(), IntegerQuotients.power(type.scale()));
    }

    private static String wideDigits(String decimal, DecimalType type) {
        if (type.precision() + type.scale() <= NARROW_DIGITS) {
            return "CAST(" + narrowDigits(decimal, type) + " AS HUGEINT)";
        }
        return "CAST(%s * %s AS HUGEINT)"
                .formatted(DecimalRules.wide(decimal, type.scale()), IntegerQuotients.power(type.scale()));
    }
}
