package dev.lagoa.differential;

import dev.lagoa.engine.rows.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SortDirection;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Deduplicate;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/**
 * Fixes the order of rows wherever a query leaves it open and it can matter. Every order that the query gives is kept,
 * so the result is one of the query's right answers.
 *
 * @param way 0 takes tied rows in rising order and 1 in falling order; each higher number is a shuffle
 */
record TieBreaker(int way) {
    private static final Pattern SEES_ORDER = Pattern.compile(
            "First|Last|AnyValue|M..By|Mode|ListAgg|CollectList|RowNumber|NTile|Lead|Lag|NthValue|ROWS");

    LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUpWithSubqueries(Scala.everywhere(this::settle));
    }

    private LogicalPlan settle(LogicalPlan node) {
        if (node instanceof LocalLimit || node instanceof Offset) {
            LogicalPlan input = node.children().head();
            return over(node, isSorted(input) ? refined(input) : sortedByWholeRows(input));
        }
        if (node instanceof Window window && seesOrder(node)) {
            // Spark does not sort again what is already in the window's order.
            List<SortOrder> order = new ArrayList<>();
            Scala.list(window.partitionSpec()).forEach(key -> order.add(order(key, Ascending$.MODULE$)));
            order.addAll(Scala.list(window.orderSpec()));
            return over(node, inOneTask(order, window.child()));
        }
        if (node instanceof Deduplicate || (node instanceof Aggregate && seesOrder(node))) {
            LogicalPlan input = node.children().head();
            return over(node, isSorted(input) ? refined(input) : inOneTask(List.of(), input));
        }
        return node;
    }

    private LogicalPlan refined(LogicalPlan node) {
        return node instanceof Sort sort
                ? sorted(Scala.list(sort.order()), true, sort.child())
                : over(node, refined(node.children().head()));
    }

    /** Rows that a projection makes equal would otherwise always stay together. */
    private LogicalPlan sortedByWholeRows(LogicalPlan node) {
        return node instanceof Project
                ? over(node, sortedByWholeRows(node.children().head()))
                : sorted(List.of(), true, node);
    }

    private LogicalPlan inOneTask(List<SortOrder> first, LogicalPlan input) {
        return sorted(first, false, new Repartition(1, true, input));
    }

    private LogicalPlan sorted(List<SortOrder> first, boolean global, LogicalPlan input) {
        List<Expression> columns = Scala.list(input.output()).stream()
                .filter(column -> RowOrdering.isOrderable(column.dataType()))
                .map(Expression.class::cast)
                .toList();
        List<SortOrder> order = new ArrayList<>(first);
        if (way < 2) {
            columns.forEach(column -> order.add(order(column, way == 0 ? Ascending$.MODULE$ : Descending$.MODULE$)));
        } else if (!columns.isEmpty()) {
            order.add(order(new XxHash64(Scala.seq(columns), way), Ascending$.MODULE$));
        }
        return order.isEmpty() ? input : new Sort(Scala.seq(order), global, input, scala.Option.empty());
    }

    private static boolean isSorted(LogicalPlan node) {
        boolean keepsOrder = node instanceof Project
                || node instanceof SubqueryAlias
                || node instanceof View
                || node instanceof Offset;
        return keepsOrder ? isSorted(node.children().head()) : node instanceof Sort sort && sort.global();
    }

    private static boolean seesOrder(LogicalPlan node) {
        return node.expressions()
                .exists(root -> root.exists(part -> SEES_ORDER
                        .matcher(
                                part instanceof SpecifiedWindowFrame frame
                                        ? frame.frameType().sql()
                                        : part.nodeName())
                        .matches()));
    }

    private static SortOrder order(Expression key, SortDirection direction) {
        return new SortOrder(key, direction, direction.defaultNullOrdering(), Scala.seq(List.<Expression>of()));
    }

    private static LogicalPlan over(LogicalPlan node, LogicalPlan input) {
        return node.withNewChildren(Scala.seq(List.of(input)));
    }
}
