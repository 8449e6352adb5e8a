package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.Cast;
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
    static final int WIDEST_NARROW_SCALE = 6;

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

    /** Tests that a decimal has at most this many whole digits, without making a double of it, which is slow. */
    static String below(String sql, DecimalType type, int wholeDigits) {
        if (type.precision() - type.scale() <= wholeDigits) {
            return "true";
        }
        BigDecimal most = new BigDecimal(
                BigInteger.TEN.pow(Math.max(wholeDigits + type.scale(), 0)).subtract(BigInteger.ONE), type.scale());
        return "%s BETWEEN %s AND %s".formatted(sql, literal(most.negate(), type), literal(most, type));
    }

    static String literal(BigDecimal value, DecimalType type) {
        return DuckSql.cast("'" + value.toPlainString() + "'", type);
    }

    /** DuckDB takes the remainder of doubles unless one decimal type holds both sides. */
    static boolean hasExactRemainder(Call<?> call) {
        DecimalType left = (DecimalType) call.type(0);
        DecimalType right = (DecimalType) call.type(1);
        return Math.max(left.precision() - left.scale(), right.precision() - right.scale())
                        + Math.max(left.scale(), right.scale())
                <= MOST_DIGITS;
    }

    static String wide(String decimal, int scale) {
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
