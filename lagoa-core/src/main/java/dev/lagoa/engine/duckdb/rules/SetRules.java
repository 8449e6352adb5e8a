package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.Scala;
import dev.lagoa.engine.duckdb.Declined;
import dev.lagoa.engine.duckdb.DuckTypes;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.Except;
import org.apache.spark.sql.catalyst.plans.logical.Intersect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;

/** UNION, INTERSECT, EXCEPT and DISTINCT. */
final class SetRules {
    private SetRules() {}

    static Relation combine(PlanRules plans, LogicalPlan node) {
        String operator = "UNION ALL";
        if (node instanceof Except except) {
            operator = except.isAll() ? "EXCEPT ALL" : "EXCEPT";
        } else if (node instanceof Intersect intersect) {
            operator = intersect.isAll() ? "INTERSECT ALL" : "INTERSECT";
        }
        StringJoiner sql = new StringJoiner(") " + operator + " (", "(", ")");
        for (LogicalPlan branch : Scala.list(node.children())) {
            if (!typeNames(branch).equals(typeNames(node))) {
                throw new Declined("the sides of a set operation name their struct fields differently");
            }
            Relation rows = plans.relation(branch);
            sql.add(node instanceof Union ? rows.query(branch.output()) : rows.select(keys(rows, branch.output())));
        }
        return Relation.ofQuery(sql.toString(), node.output(), plans.translator());
    }

    /** One row for each value of the keys: the first, if the rows are sorted. */
    static Relation distinct(PlanRules plans, LogicalPlan child, scala.collection.Seq<Attribute> keys) {
        Relation input = plans.relation(child);
        Set<Attribute> grouped = Set.copyOf(Scala.list(keys));
        List<String> columns = Scala.list(child.output()).stream()
                .map(column -> grouped.contains(column) ? key(input, column) : input.name(column))
                .toList();
        if (grouped.isEmpty()) {
            throw new Declined("a DISTINCT has no columns");
        }
        String on = grouped.containsAll(Scala.list(child.output()))
                ? ""
                : "ON (" + String.join(", ", keys(input, keys)) + ") ";
        String sql = "SELECT DISTINCT " + on + String.join(", ", columns) + input.body()
                + (on.isEmpty() ? "" : input.orderBy());
        return Relation.ofQuery(sql, child.output(), plans.translator());
    }

    private static List<String> keys(Relation rows, scala.collection.Seq<Attribute> columns) {
        return Scala.list(columns).stream().map(column -> key(rows, column)).toList();
    }

    private static String key(Relation rows, Attribute column) {
        return Keys.groupable(rows.name(column), column.dataType());
    }

    private static List<String> typeNames(LogicalPlan plan) {
        return Arrays.stream(plan.schema().fields())
                .map(field -> DuckTypes.name(field.dataType()))
                .toList();
    }
}
