package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Decimal arithmetic with Spark's result types and rounding. */
final class DecimalRules {
    /** DuckDB keeps a product of two 64-bit decimals in 64 bits; with this scale, values up to 10^12 still fit. */
    private static final int WIDEST_NARROW_SCALE = 6;

    private static final int MOST_DIGITS = DecimalType.MAX_PRECISION();

    private DecimalRules() {}

    /** The value at its scale, in whatever width DuckDB computes it: 64 bits are several times faster than 128. */
    static String operand(Scope scope, Expression value) {
        if (!scope.isExact() && value instanceof BinaryArithmetic node && keepsScale(node)) {
            String sql = exact(scope, node);
            if (sql != null) {
                return sql;
            }
        }
        return unwidened(scope, value);
    }

    /** The value without a cast that only adds room, which would keep DuckDB from filtering as it scans. */
    static String unwidened(Scope scope, Expression value) {
        if (value instanceof Cast cast
                && cast.dataType() instanceof DecimalType to
                && cast.child().dataType() instanceof DecimalType from
                && to.scale() == from.scale()
                && to.precision() >= from.precision()) {
            return scope.sql(cast.child());
        }
        return scope.sql(value);
    }

    /** A sum, difference or product with all its digits; a cast to Spark's type then rounds as Spark does. */
    static @Nullable String exact(Scope scope, BinaryArithmetic node) {
        int scale = exactScale(node);
        if (scale < 0 || scale >= MOST_DIGITS || node.evalMode().equals(EvalMode.TRY())) {
            return null;
        }
        String left = operand(scope, node.left());
        String right = operand(scope, node.right());
        if (node instanceof Multiply) {
            return "multiply(" + (scale > WIDEST_NARROW_SCALE ? wide(left, scale(node.left())) : left) + ", " + right
                    + ")";
        }
        return (node instanceof Add ? "add(" : "subtract(") + left + ", " + right + ")";
    }

    /** DuckDB divides decimals as doubles, so this divides their digits as integers, rounding half up. */
    static @Nullable String divide(Call<Divide> call) {
        int scale = scale(call.node());
        int shift = scale - scale(call.child(0)) + scale(call.child(1));
        if (shift < 0 || shift > 30 || scale >= MOST_DIGITS) {
            return null;
        }
        String dividend = "(" + digits(call.sql("{0}"), scale(call.child(0))) + " * "
                + BigInteger.TEN.pow(shift).shiftLeft(1) + "::HUGEINT)";
        String divisor = digits(call.sql("{1}"), scale(call.child(1)));
        // Twice the quotient, cut toward zero, is odd exactly when the rest is half or more.
        String unit = DuckSql.cast(
                "'" + BigDecimal.ONE.movePointLeft(scale).toPlainString() + "'",
                DataTypes.createDecimalType(scale + 1, scale));
        String test = "{1} <> 0 AND abs(CAST({0} AS DOUBLE)) < 1e" + (36 - shift - scale(call.child(0)))
                + " AND abs(CAST({1} AS DOUBLE)) < 1e" + (36 - 2 * scale(call.child(1)));
        String quotient = "CAST(CAST({x} // {y} AS DECIMAL(38,0)) * 0.5 AS DECIMAL(38,0)) * {z}";
        return call.guarded(test, quotient, dividend, divisor, unit);
    }

    private static String digits(String decimal, int scale) {
        return "CAST(" + wide(decimal, scale) + " * " + BigInteger.TEN.pow(scale) + " AS HUGEINT)";
    }

    private static String wide(String decimal, int scale) {
        return DuckSql.cast(decimal, DataTypes.createDecimalType(MOST_DIGITS, scale));
    }

    private static boolean keepsScale(BinaryArithmetic node) {
        return node.dataType() instanceof DecimalType type && type.scale() == exactScale(node);
    }

    /** The scale that loses no digit, or -1 for an operator that has none. */
    private static int exactScale(BinaryArithmetic node) {
        if (node instanceof Multiply) {
            return scale(node.left()) + scale(node.right());
        }
        return node instanceof Add || node instanceof Subtract ? Math.max(scale(node.left()), scale(node.right())) : -1;
    }

    private static int scale(Expression decimal) {
        return ((DecimalType) decimal.dataType()).scale();
    }
}
