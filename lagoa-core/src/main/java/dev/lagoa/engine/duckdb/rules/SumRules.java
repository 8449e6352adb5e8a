package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckDbException;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.error.Message;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;

/** {@code sum} and {@code avg}, with Spark's overflow and rounding. */
final class SumRules {
    /** Spark's optimizer averages a decimal as a double when the result has at most this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private SumRules() {}

    static String sum(AggregateCall call) {
        Sum function = (Sum) call.function();
        if (function.dataType() instanceof DecimalType type) {
            return decimalSum(call, type);
        }
        if (function.dataType() instanceof DoubleType) {
            return call.of("sum", DuckSql.cast(call.argument(0), DataTypes.DoubleType));
        }
        String total = call.of("sum", call.argument(0));
        if (!(function.dataType() instanceof LongType) || !call.scope().isExact()) {
            return total;
        }
        Object mode = function.evalContext().evalMode();
        if (mode.equals(EvalMode.TRY())) {
            return "TRY_CAST(" + total + " AS BIGINT)";
        }
        if (mode.equals(EvalMode.LEGACY())) {
            return "((%s + (1::HUGEINT << 63)) & ((1::HUGEINT << 64) - 1)) - (1::HUGEINT << 63)".formatted(total);
        }
        String overflow = DuckDbException.raising(Message.of("ARITHMETIC_OVERFLOW.SUM"));
        return "CASE WHEN %1$s NOT BETWEEN %2$s AND %3$s THEN %4$s ELSE %1$s END"
                .formatted(total, Long.MIN_VALUE, Long.MAX_VALUE, overflow);
    }

    static String average(AggregateCall call) {
        DataType input = call.child(0).dataType();
        if (call.function().dataType() instanceof DoubleType) {
            String value = call.argument(0);
            return call.of("avg", input instanceof IntegralType ? value : DuckSql.cast(value, DataTypes.DoubleType));
        }
        if (!(input instanceof DecimalType decimal)) {
            return call.finish(call.of("sum", call.argument(0)), call.of("count", call.argument(0)));
        }
        String count = call.of("count", DecimalRules.operand(call.scope(), call.child(0)));
        if (decimal.precision() + 4 > DOUBLE_DIGITS) {
            return call.finish(decimalSum(call, (DecimalType) ((Average) call.function()).sumDataType()), count);
        }
        BigInteger scale = BigInteger.TEN.pow(decimal.scale());
        String mean = "CAST(CAST(%s * %s AS HUGEINT) AS DOUBLE) / %s / %s"
                .formatted(call.of("sum", call.argument(0)), scale, count, scale);
        Attribute value = call.scope().bind(Scope.newAttribute(DataTypes.DoubleType), mean);
        return call.scope().sql(new Cast(value, call.function().dataType(), scala.Option.empty()));
    }

    private static String decimalSum(AggregateCall call, DecimalType type) {
        String total = call.of("sum", DecimalRules.operand(call.scope(), call.child(0)));
        if (type.precision() < DecimalType.MAX_PRECISION()) {
            return total;
        }
        // DuckDB lets a sum pass 38 digits.
        BigDecimal most = new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
        return "CASE WHEN abs(%1$s) > %2$s THEN error('a sum has more than 38 digits') ELSE %1$s END"
                .formatted(total, DecimalRules.literal(most, type));
    }
}
