package dev.lagoa.engine.duckdb.rules;

import org.apache.spark.sql.catalyst.expressions.Atan;
import org.apache.spark.sql.catalyst.expressions.BRound;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Cos;
import org.apache.spark.sql.catalyst.expressions.Exp;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.Log;
import org.apache.spark.sql.catalyst.expressions.Log10;
import org.apache.spark.sql.catalyst.expressions.Pow;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.Signum;
import org.apache.spark.sql.catalyst.expressions.Sin;
import org.apache.spark.sql.catalyst.expressions.Sqrt;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;

/** Rounding, roots, powers and logarithms. */
final class MathRules {
    private MathRules() {}

    static void register(ExpressionRules rules) {
        rules.add(Round.class, call -> halfUp(call));
        rules.add(
                BRound.class,
                call -> round(call, call.type(0) instanceof DecimalType ? "round_even({0}, {1})" : "{0}"));
        rules.add(Floor.class, call -> call.type(0) instanceof LongType ? call.sql("{0}") : whole(call, "floor({0})"));
        rules.add(Ceil.class, call -> call.type(0) instanceof LongType ? call.sql("{0}") : whole(call, "ceil({0})"));
        rules.add(Sqrt.class, call -> call.guarded("{0} >= 0", "sqrt({0})"));
        // A zero keeps its sign, and NaN stays.
        rules.add(
                Signum.class,
                call -> call.repeating(() -> call.sql("CASE WHEN {0} = 0 OR isnan({0}) THEN {0} ELSE sign({0}) END")));
        rules.add(Exp.class, "exp({0})");
        rules.add(Log.class, call -> call.guarded("{0} > 0", "ln({0})"));
        rules.add(Log10.class, call -> call.guarded("{0} > 0", "log10({0})"));
        rules.add(Pow.class, call -> call.guarded("isfinite({0}) AND isfinite({1}) AND {0} <> 0", "pow({0}, {1})"));
        rules.add(Sin.class, call -> call.guarded("isfinite({0})", "sin({0})"));
        rules.add(Cos.class, call -> call.guarded("isfinite({0})", "cos({0})"));
        rules.add(Atan.class, "atan({0})");
    }

    /** A double rounded on its printed digits, as Spark rounds it. In the template, {x} is the double in units of the last place. */
    static @Nullable String roundDouble(Call<?> call, int places, String resultTemplate) {
        if (places < 0 || places > 9) {
            return null;
        }
        String value = call.sql("{0}");
        return call.guarded("{y}", resultTemplate, scaled(value, places), roundsAlike(value, places));
    }

    /** Tests that a double is not so near a half that its binary value and its printed digits could round apart. */
    static String roundsAlike(String value, int places) {
        return "abs(%1$s) < 1e12 AND abs(%1$s - round(%1$s)) < 0.499".formatted(scaled(value, places));
    }

    private static String scaled(String value, int places) {
        return "(" + value + " * 1e" + places + ")";
    }

    private static @Nullable String halfUp(Call<Round> call) {
        String quotient = call.constant(1) instanceof Integer places
                        && places >= 0
                        && call.node().dataType() instanceof DecimalType to
                ? DecimalDivision.rounded(call.scope(), call.child(0), to)
                : null;
        return quotient != null ? quotient : round(call, "{0}");
    }

    private static @Nullable String round(Call<?> call, String exactTemplate) {
        if (!(call.constant(1) instanceof Integer places) || places < 0) {
            return null;
        }
        if (call.type(0) instanceof DoubleType) {
            return roundDouble(call, places, "round({x}) / 1e" + places + " + 0e0");
        }
        // The cast to Spark's result type rounds a decimal half up.
        return call.type(0) instanceof FloatType ? null : call.sql(exactTemplate);
    }

    private static @Nullable String whole(Call<?> call, String template) {
        return call.type(0) instanceof DoubleType ? call.guarded("abs({0}) < 9e18", template) : call.sql(template);
    }
}
