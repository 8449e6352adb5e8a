package dev.lagoa.engine.duckdb.rules;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Scala;
import dev.lagoa.engine.duckdb.Declined;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Scalar, EXISTS and IN subqueries, correlated or not. */
final class SubqueryRules {
    private SubqueryRules() {}

    static String sql(Scope scope, Expression expression) {
        if (expression instanceof ScalarSubquery subquery) {
            return "(" + scope.subquery(subquery.plan()) + ")";
        }
        if (expression instanceof Exists exists) {
            return "EXISTS (" + scope.subquery(exists.plan()) + ")";
        }
        // Spark turns both into joins, which give false where standard SQL gives null.
        if (expression instanceof InSubquery in) {
            return "coalesce(" + in(scope, in) + ", false)";
        }
        if (expression instanceof Not not && not.child() instanceof InSubquery in) {
            return in.values().size() == 1
                    ? "coalesce(NOT " + in(scope, in) + ", false)"
                    : "(NOT " + matches(scope, in, "((%s = %s) IS NOT FALSE)") + ")";
        }
        throw new Declined("it has no rule for " + expression.nodeName());
    }

    /** IN as standard SQL has it, which is null where Spark's is false. */
    static String in(Scope scope, InSubquery in) {
        if (in.values().size() > 1) {
            return matches(scope, in, "(%s = %s)");
        }
        return "(" + values(scope, in).get(0) + " IN ("
                + scope.subquery(in.query().plan()) + "))";
    }

    private static String matches(Scope scope, InSubquery in, String comparison) {
        LogicalPlan plan = in.query().plan();
        Relation rows = Relation.ofQuery(scope.subquery(plan), plan.output(), scope.translator());
        List<String> values = values(scope, in);
        List<String> columns = rows.names(plan.output());
        return IntStream.range(0, values.size())
                .mapToObj(i -> comparison.formatted(values.get(i), columns.get(i)))
                .collect(joining(" AND ", "EXISTS (FROM " + rows.from() + " WHERE ", ")"));
    }

    private static List<String> values(Scope scope, InSubquery in) {
        return Scala.list(in.values()).stream()
                .map(value -> Keys.sortable(scope, value))
                .toList();
    }
}
