package dev.lagoa.engine.plan;

import static java.util.stream.Collectors.toSet;

import dev.lagoa.engine.plan.Lineage.Clock;
import dev.lagoa.engine.rows.Headers;
import dev.lagoa.engine.rows.Scala;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateAddInterval;
import org.apache.spark.sql.catalyst.expressions.DateSub;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StringType;

/** Follows a resolved plan from its tables up to its result. */
final class LineageWalk {
    private final Function<String, Lineage> tables;
    private final Predicate<String> grows;
    private final Map<ExprId, Set<Clock>> clocks = new HashMap<>();
    private final Map<Long, CTERelationDef> definitions = new HashMap<>();
    private final Map<Long, Set<String>> definedDrivers = new HashMap<>();
    private final Set<Clock> filters = EnumSet.noneOf(Clock.class);
    /** The drivers that a filter narrows to one day. */
    private final Set<String> narrowed = new HashSet<>();

    private boolean hasUnion;
    private boolean summarizes;
    private boolean readsTheClock;

    LineageWalk(Function<String, Lineage> tables, Predicate<String> grows) {
        this.grows = grows;
        this.tables = tables;
    }

    Lineage of(LogicalPlan plan, Volatility volatility) {
        Set<String> drivers = visit(plan);
        // Spark has already computed some uses of the clock, as in the bounds of a range().
        if (volatility != Volatility.NEVER && !readsTheClock && !drivers.contains(Lineage.UNTRACKED)) {
            filters.add(volatility == Volatility.DAILY ? Clock.CALENDAR : Clock.NOW);
        }
        Map<String, Set<Clock>> columns = new HashMap<>();
        Scala.list(plan.output())
                .forEach(column ->
                        columns.put(Headers.columnName(column.name()).toLowerCase(Locale.ROOT), shownBy(column)));
        boolean takesOneDay = !hasUnion && !drivers.isEmpty() && narrowed.containsAll(drivers);
        return new Lineage(columns, filters, drivers, takesOneDay, summarizes);
    }

    private Set<Clock> shownBy(Attribute column) {
        boolean isDay = column.dataType() instanceof DateType || column.dataType() instanceof StringType;
        return clocksOf(column.exprId()).stream()
                .map(clock -> clock == Clock.NOW && isDay ? Clock.TODAY : clock)
                .collect(toSet());
    }

    /** Notes the clocks of a node's columns, and gives the tables that drive it. */
    private Set<String> visit(LogicalPlan node) {
        List<Set<String>> children =
                Scala.stream(node.children()).map(this::visit).toList();
        if (node instanceof DataSourceV2Relation relation && relation.table() instanceof PlannedTables.Planned table) {
            return read(relation, tables.apply(table.name()));
        }
        if (node instanceof DataSourceV2Relation || node instanceof LogicalRelation) {
            return Set.of(Lineage.UNTRACKED);
        }
        if (node instanceof CTERelationRef reference) {
            Optional.ofNullable(definitions.get(reference.cteId())).ifPresent(definition -> inherit(node, definition));
            return definedDrivers.getOrDefault(reference.cteId(), Set.of());
        }
        follow(node);
        hasUnion |= node instanceof Union;
        if (node instanceof Filter filter && picksOneDay(filter.condition())) {
            narrowed.addAll(children.get(0));
        }
        if (node instanceof CTERelationDef definition) {
            definitions.put(definition.id(), definition);
            definedDrivers.put(definition.id(), children.get(0));
            return Set.of();
        }
        if (node instanceof Join join) {
            return driversOf(join, children.get(0), children.get(1));
        }
        return children.stream().flatMap(Set::stream).collect(toSet());
    }

    private Set<String> driversOf(Join join, Set<String> left, Set<String> right) {
        String type = join.joinType().sql();
        if (type.endsWith("SEMI") || type.endsWith("ANTI")) {
            return left;
        }
        boolean leftGrows = left.stream().anyMatch(grows);
        if (leftGrows != right.stream().anyMatch(grows)) {
            return leftGrows ? left : right;
        }
        return left.isEmpty() || type.equals("RIGHT OUTER") ? right : left;
    }

    /** As in {@code day = current_date() - 1}, alone or among other conditions. */
    private static boolean picksOneDay(Expression condition) {
        if (condition instanceof And both) {
            return picksOneDay(both.left()) || picksOneDay(both.right());
        }
        return condition instanceof EqualTo equal && isDayFromToday(equal.left()) != isDayFromToday(equal.right());
    }

    private static boolean isDayFromToday(Expression day) {
        if (day instanceof DateAdd || day instanceof DateSub || day instanceof DateAddInterval) {
            return day.children().apply(1).foldable()
                    && isDayFromToday(day.children().apply(0));
        }
        return day instanceof CurrentDate;
    }

    private Set<String> read(LogicalPlan relation, Lineage table) {
        for (Attribute column : Scala.list(relation.output())) {
            mark(column.exprId(), table.columns().getOrDefault(column.name().toLowerCase(Locale.ROOT), Set.of()));
        }
        table.filters().forEach(clock -> filters.add(clock == Clock.TODAY ? Clock.CALENDAR : clock));
        if (table.takesOneDay()) {
            narrowed.addAll(table.drivers());
        }
        summarizes |= table.summarizes();
        return table.drivers();
    }

    private void follow(LogicalPlan node) {
        summarizes |= node instanceof Aggregate || node instanceof Window || node instanceof GlobalLimit;
        Set<Clock> all = EnumSet.noneOf(Clock.class);
        for (Expression expression : Scala.list(node.expressions())) {
            Set<Clock> found = clocksOf(expression);
            all.addAll(found);
            if (expression instanceof NamedExpression named) {
                mark(named.exprId(), found);
            }
        }
        if (node instanceof Filter || node instanceof Join) {
            filters.addAll(all);

        } else if (node instanceof Union) {
            Scala.list(node.children()).forEach(child -> inherit(node, child));
        } else {
            // As the columns of explode() and of VALUES, which no named expression makes.
            Scala.list(node.producedAttributes().toSeq()).forEach(column -> mark(column.exprId(), all));
        }
    }

    private Set<Clock> clocksOf(Expression expression) {
        Set<Clock> found = EnumSet.noneOf(Clock.class);
        if (expression instanceof SubqueryExpression subquery) {
            Set<String> before = Set.copyOf(narrowed);
            visit(subquery.plan());
            narrowed.retainAll(before);
            Scala.list(subquery.plan().output()).forEach(column -> found.addAll(clocksOf(column.exprId())));
            return found;
        }
        if (expression instanceof Attribute || expression instanceof OuterReference) {
            return clocksOf(((NamedExpression) expression).exprId());
        }
        List<Expression> children = Scala.list(expression.children());
        children.forEach(child -> found.addAll(clocksOf(child)));
        Volatility own = Volatility.of(expression);
        if (own != Volatility.NEVER) {
            readsTheClock = true;
            found.add(own == Volatility.DAILY ? Clock.TODAY : expression.deterministic() ? Clock.NOW : Clock.RANDOM);
        }
        return found;
    }

    private void inherit(LogicalPlan node, LogicalPlan from) {
        for (int i = 0; i < node.output().size(); i++) {
            ExprId source = from.output().apply(i).exprId();
            mark(node.output().apply(i).exprId(), clocksOf(source));
        }
    }

    private Set<Clock> clocksOf(ExprId column) {
        return Set.copyOf(clocks.getOrDefault(column, Set.of()));
    }

    private void mark(ExprId column, Set<Clock> found) {
        clocks.computeIfAbsent(column, unused -> EnumSet.noneOf(Clock.class)).addAll(found);
    }
}
