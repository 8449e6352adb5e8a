package dev.lagoa.engine.duckdb.rules;

import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.BitwiseAnd;
import org.apache.spark.sql.catalyst.expressions.BitwiseNot;
import org.apache.spark.sql.catalyst.expressions.BitwiseOr;
import org.apache.spark.sql.catalyst.expressions.BitwiseXor;
import org.apache.spark.sql.catalyst.expressions.DecimalDivideWithOverflowCheck;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.IntegralDivide;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Pmod;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;

/** The operators on numbers. An overflow fails in DuckDB, and Spark's own code then says what it means. */
final class ArithmeticRules {
    private ArithmeticRules() {}

    static void register(ExpressionRules rules) {
        // By name, not as operators: DuckDB would rewrite "a + 1 > 5" as "a > 4" and lose the overflow.
        rules.add(Add.class, call -> arithmetic(call, "add"));
        rules.add(Subtract.class, call -> arithmetic(call, "subtract"));
        rules.add(Multiply.class, call -> arithmetic(call, "multiply"));
        rules.add(
                Divide.class,
                call -> call.node().dataType() instanceof DecimalType
                        ? DecimalDivision.sql(call)
                        : divide(call, "{0} / {x}"));
        rules.add(IntegralDivide.class, call -> call.type(0) instanceof LongType ? divide(call, "{0} // {x}") : null);
        rules.add(DecimalDivideWithOverflowCheck.class, DecimalDivision::sql);
        rules.add(
                Remainder.class,
                call -> call.type(0) instanceof DecimalType && !DecimalRules.hasExactRemainder(call)
                        ? null
                        : divide(call, "{0} % {x}"));
        rules.add(
                Pmod.class,
                call -> call.type(0) instanceof IntegralType
                        ? call.guarded("{0} >= 0 AND {1} > 0", "{0} % {1}")
                        : null);
        rules.add(UnaryMinus.class, call -> sign(call, "subtract({0})"));
        rules.add(Abs.class, call -> sign(call, "abs({0})"));
        rules.add(BitwiseAnd.class, "{0} & {1}");
        rules.add(BitwiseOr.class, "{0} | {1}");
        rules.add(BitwiseXor.class, "xor({0}, {1})");
        rules.add(BitwiseNot.class, "~({0})");
    }

    /** Spark rounds a decimal to 34 digits when it negates it. */
    private static @Nullable String sign(Call<?> call, String template) {
        return call.type(0) instanceof DecimalType decimal && decimal.precision() > 34
                ? call.guarded(DecimalRules.below("{0}", decimal, 34 - decimal.scale()), template)
                : call.sql(template);
    }

    private static @Nullable String arithmetic(Call<? extends BinaryArithmetic> call, String function) {
        if (call.node().evalMode().equals(EvalMode.TRY())) {
            return null;
        }
        if (call.node().dataType() instanceof DecimalType) {
            return DecimalRules.exact(call.scope(), call.node());
        }
        return call.sql(function + "({0}, {1})");
    }

    private static @Nullable String divide(Call<? extends BinaryArithmetic> call, String template) {
        if (call.constant(1) instanceof Number divisor && divisor.doubleValue() != 0) {
            return call.sql(template, call.sql("{1}"));
        }
        if (call.node().evalMode().equals(EvalMode.ANSI())) {
            return call.guarded("{1} <> 0", template, call.sql("{1}"));
        }
        return call.sql(template, call.sql("nullif({1}, 0)"));
    }
}
