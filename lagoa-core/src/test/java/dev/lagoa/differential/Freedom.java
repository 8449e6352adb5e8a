package dev.lagoa.differential;

import dev.lagoa.engine.Scala;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;

/**
 * How far two right answers to a query may differ.
 *
 * @param lastDigits it has a floating-point aggregate or a transcendental function
 * @param itemOrder it collects an array in no fixed order
 * @param choice it picks rows or values by an order that it may not fix, as LIMIT and {@code first} do
 * @param anyCount a subquery of it takes the first rows of unsorted ones, so even its number of rows is open
 * @param sortedBy the columns of the result that it is sorted by
 */
record Freedom(boolean lastDigits, boolean itemOrder, boolean choice, boolean anyCount, List<Integer> sortedBy) {
    private static final Pattern INEXACT = Pattern.compile(
            "Sum|Average|Stddev.*|Variance.*|Cov.*|Corr|Percentile.*|Median|Regr.*|Exp|Log.*|Pow|Sin|Cos|Atan");
    private static final Pattern CHOOSES = Pattern.compile(
            "GlobalLimit|Offset|Deduplicate|First|Last|AnyValue|M..By|ListAgg|RowNumber|NTile|Lead|Lag|NthValue|ROWS");

    static Freedom of(LogicalPlan plan) {
        Set<String> names = nodeNames(plan);
        return new Freedom(
                names.stream().anyMatch(INEXACT.asMatchPredicate()),
                names.contains("CollectSet") || names.contains("CollectList"),
                names.stream().anyMatch(CHOOSES.asMatchPredicate()),
                Scala.list(plan.subqueriesAll()).stream()
                        .anyMatch(subquery -> subquery.exists(GlobalLimit.class::isInstance)
                                && !subquery.exists(Sort.class::isInstance)),
                sortedBy(plan, Scala.list(plan.output())));
    }

    static Set<String> nodeNames(LogicalPlan plan) {
        Set<String> names = new HashSet<>();
        plan.foreachWithSubqueries(node -> {
            names.add(node.nodeName());
            Scala.list(node.expressions()).forEach(expression -> addNames(expression, names));
            return scala.runtime.BoxedUnit.UNIT;
        });
        return names;
    }

    private static void addNames(Expression expression, Set<String> names) {
        names.add(
                expression instanceof SpecifiedWindowFrame frame
                        ? frame.frameType().sql()
                        : expression.nodeName());
        Scala.list(expression.children()).forEach(child -> addNames(child, names));
    }

    private static List<Integer> sortedBy(LogicalPlan plan, List<Attribute> output) {
        if (plan instanceof Sort sort && sort.global()) {
            List<ExprId> ids = output.stream().map(Attribute::exprId).toList();
            return Scala.list(sort.order()).stream()
                    .map(key -> key.child() instanceof Attribute column ? ids.indexOf(column.exprId()) : -1)
                    .takeWhile(position -> position >= 0)
                    .toList();
        }
        if (plan instanceof WithCTE with) {
            return sortedBy(with.plan(), output);
        }
        boolean keepsOrder = plan instanceof Project
                || plan instanceof GlobalLimit
                || plan instanceof LocalLimit
                || plan instanceof Offset;
        return keepsOrder ? sortedBy(plan.children().head(), output) : List.of();
    }
}
