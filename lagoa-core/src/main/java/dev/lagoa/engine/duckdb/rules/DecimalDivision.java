package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.StringJoiner;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * Divides decimals as Spark does, rounding half up. DuckDB would divide doubles, so this divides their digits as
 * integers: by long division in 64 bits where the values allow it, and else in 128 bits, which is several times slower.
 *
 * @param shift by how many places the dividend's digits move left before the division
 */
record DecimalDivision(Call<?> call, DecimalType dividend, DecimalType divisor, DecimalType result, int shift) {
    private static final int NARROW_DIGITS = 18;
    private static final int WIDE_DIGITS = 36;
    /** Even a divisor of a wide type, such as a sum, seldom has more digits. */
    private static final int USUAL_DIVISOR_DIGITS = 12;

    static @Nullable String sql(Call<?> call) {
        DecimalType dividend = (DecimalType) call.type(0);
        DecimalType divisor = (DecimalType) call.type(1);
        DecimalType result = (DecimalType) call.node().dataType();
        int shift = result.scale() - dividend.scale() + divisor.scale();
        if (shift < 0 || shift >= WIDE_DIGITS || result.scale() >= DecimalType.MAX_PRECISION()) {
            return null;
        }
        return new DecimalDivision(call, dividend, divisor, result, shift).sql();
    }

    private @Nullable String sql() {
        String test =
                "{1} <> 0 AND " + fit(WIDE_DIGITS - Math.max(shift, dividend.scale()), WIDE_DIGITS - divisor.scale());
        String digits = inWideIntegers();
        if (shift > 0 && shift <= NARROW_DIGITS && Math.max(dividend.scale(), divisor.scale()) <= NARROW_DIGITS / 3) {
            int step = NARROW_DIGITS - Math.min(divisor.precision(), USUAL_DIVISOR_DIGITS);
            String narrow = fit(NARROW_DIGITS - dividend.scale(), NARROW_DIGITS - step);
            digits = "CASE WHEN " + narrow + " THEN " + byLongDivision(step) + " ELSE " + digits + " END";
        }
        String unit = DecimalRules.literal(
                BigDecimal.ONE.movePointLeft(result.scale()),
                DataTypes.createDecimalType(result.scale() + 1, result.scale()));
        return call.guarded(test, "CAST(" + digits + " AS DECIMAL(38,0)) * " + unit);
    }

    /** Tests that the two sides have at most these numbers of digits. */
    private String fit(int dividendDigits, int divisorDigits) {
        return DecimalRules.below("{0}", dividend, dividendDigits - dividend.scale()) + " AND "
                + DecimalRules.below("{1}", divisor, divisorDigits - divisor.scale());
    }

    /** Each step divides the last remainder, moved left by as many places as fit. */
    private String byLongDivision(int step) {
        String rest = "dividend % divisor";
        StringJoiner fraction = new StringJoiner(" + ");
        int left = shift;
        for (; left > step; left -= step) {
            String moved = rest + " * " + power(step);
            fraction.add(moved + " // divisor * " + power(left - step));
            rest = moved + " % divisor";
        }
        fraction.add(halved(rest + " * " + power(left).shiftLeft(1) + " // divisor"));
        return DuckSql.let(
                List.of("dividend", "divisor"),
                List.of(narrowDigits("{0}", dividend), narrowDigits("{1}", divisor)),
                "CAST(dividend // divisor AS HUGEINT) * " + power(shift) + " + (" + fraction + ")");
    }

    private String inWideIntegers() {
        String twice = "%s * %s::HUGEINT // %s"
                .formatted(wideDigits("{0}", dividend), power(shift).shiftLeft(1), wideDigits("{1}", divisor));
        return halved(twice);
    }

    /** Twice a quotient, cut toward zero, is odd exactly when the rest is half or more. */
    private static String halved(String twice) {
        return DuckSql.let(List.of("twice"), List.of(twice), "(twice + sign(twice)) // 2");
    }

    private static String narrowDigits(String decimal, DecimalType type) {
        return "CAST(CAST(%s AS DECIMAL(18,%s)) * %s AS BIGINT)"
                .formatted(
                        decimal,
                        type.scale(),
                        DecimalRules.literal(
                                new BigDecimal(power(type.scale())), DataTypes.createDecimalType(type.scale() + 1, 0)));
    }

    private static String wideDigits(String decimal, DecimalType type) {
        return "CAST(%s * %s AS HUGEINT)".formatted(DecimalRules.wide(decimal, type.scale()), power(type.scale()));
    }

    private static BigInteger power(int exponent) {
        return BigInteger.TEN.pow(exponent);
    }
}
