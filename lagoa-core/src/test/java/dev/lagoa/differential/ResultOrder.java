package dev.lagoa.differential;

import dev.lagoa.engine.rows.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;

/**
 * The last steps of a query, which sort its result and cut it short.
 *
 * @param steps from the top down; they end with the sort, if there is one
 */
record ResultOrder(LogicalPlan plan, List<LogicalPlan> steps) {
    static ResultOrder of(LogicalPlan plan) {
        List<LogicalPlan> steps = new ArrayList<>();
        LogicalPlan node = plan;
        while (node instanceof Project || node instanceof WithCTE || cuts(node)) {
            steps.add(node);
            node = input(node);
        }
        if (node instanceof Sort sort && sort.global()) {
            steps.add(sort);
        }
        return new ResultOrder(plan, steps);
    }

    boolean isSorted() {
        return !keys().isEmpty();
    }

    boolean isCut() {
        return steps.stream().anyMatch(ResultOrder::cuts);
    }

    /** The columns of the result that it is sorted by, unless it hides a key. */
    Optional<List<Integer>> keyColumns() {
        List<ExprId> ids =
                Scala.list(plan.output()).stream().map(Attribute::exprId).toList();
        List<Integer> columns = keys().stream()
                .map(key -> key.child() instanceof Attribute column ? ids.indexOf(column.exprId()) : -1)
                .toList();
        return columns.contains(-1) ? Optional.empty() : Optional.of(columns);
    }

    /** The same steps over a changed input. */
    ResultOrder over(UnaryOperator<LogicalPlan> change) {
        LogicalPlan input = input(steps.get(steps.size() - 1));
        return of(plan.transformUp(Scala.everywhere(node -> node.fastEquals(input) ? change.apply(node) : node)));
    }

    /** The query, with its sort keys as further columns. */
    LogicalPlan withKeys() {
        return withKeys(steps);
    }

    /** Like {@link #withKeys}, with every row from which its LIMIT and OFFSET choose. */
    LogicalPlan uncutWithKeys() {
        return withKeys(steps.stream().filter(step -> !cuts(step)).toList());
    }

    private LogicalPlan withKeys(List<LogicalPlan> kept) {
        List<Alias> keys = keys().stream()
                .map(key -> new Alias(
                        key.child(),
                        "key",
                        NamedExpression.newExprId(),
                        Scala.seq(List.<String>of()),
                        scala.Option.empty(),
                        Scala.seq(List.<String>of())))
                .toList();
        List<Attribute> columns = keys.stream().map(Alias::toAttribute).toList();
        LogicalPlan rebuilt = input(steps.get(steps.size() - 1));
        for (int i = kept.size() - 1; i >= 0; i--) {
            LogicalPlan step = kept.get(i);
            if (step instanceof Sort) {
                rebuilt = project(Scala.list(step.output()), keys, step);
            } else if (step instanceof Project project) {
                rebuilt = project(Scala.list(project.projectList()), columns, rebuilt);
            } else if (step instanceof WithCTE with) {
                rebuilt = with.withNewPlan(rebuilt);
            } else {
                rebuilt = step.withNewChildren(Scala.seq(List.of(rebuilt)));
            }
        }
        return rebuilt;
    }

    private List<SortOrder> keys() {
        return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof Sort sort
                ? Scala.list(sort.order())
                : List.of();
    }

    private static LogicalPlan project(
            List<? extends NamedExpression> first, List<? extends NamedExpression> last, LogicalPlan input) {
        return new Project(
                Scala.seq(Stream.<NamedExpression>concat(first.stream(), last.stream())
                        .toList()),
                input);
    }

    private static boolean cuts(LogicalPlan node) {
        return node instanceof GlobalLimit || node instanceof LocalLimit || node instanceof Offset;
    }

    private static LogicalPlan input(LogicalPlan step) {
        return step instanceof WithCTE with ? with.plan() : step.children().head();
    }
}
