package dev.lagoa.engine.plan;

import dev.lagoa.engine.rows.Scala;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.AliasIdentifier;
import org.apache.spark.sql.catalyst.analysis.RelationTimeTravel;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.Metadata;
import scala.Option;
import scala.Tuple3;

/** Puts {@link PlannedTables} into a plan, and later the rows that they stand for, which may not be committed yet. */
public final class PlannedReads {
    private PlannedReads() {}

    /** A parsed plan in which these tables are planned ones. Files and earlier versions are left to the session. */
    public static LogicalPlan standIn(LogicalPlan parsed, Function<String, Optional<PlannedTables.Planned>> tables) {
        return standIn(parsed, tables, Set.of());
    }

    /** A resolved plan that Spark can run, with each planned table read from its frame. */
    public static LogicalPlan withRows(LogicalPlan resolved, Function<String, Dataset<Row>> frames) {
        return resolved.transformUpWithSubqueries(Scala.everywhere(node ->
                node instanceof DataSourceV2Relation relation && relation.table() instanceof PlannedTables.Planned table
                        ? inPlaceOf(relation, frames.apply(table.name()))
                        : node));
    }

    private static LogicalPlan inPlaceOf(DataSourceV2Relation relation, Dataset<Row> frame) {
        LogicalPlan rows = frame.queryExecution().analyzed();
        List<NamedExpression> columns = new ArrayList<>();
        for (Attribute wanted : Scala.list(relation.output())) {
            Attribute found = rows.output().apply(frame.schema().fieldIndex(wanted.name()));
            Option<Metadata> metadata = Option.apply(wanted.metadata());
            columns.add(new Alias(found, wanted.name(), wanted.exprId(), Scala.none(), metadata, Scala.none()));
        }
        return new Project(Scala.seq(columns), rows);
    }

    private static LogicalPlan standIn(
            LogicalPlan plan, Function<String, Optional<PlannedTables.Planned>> tables, Set<String> common) {
        if (plan instanceof RelationTimeTravel) {
            return plan;
        }
        if (plan instanceof UnresolvedRelation relation) {
            List<String> name = Scala.list(relation.multipartIdentifier());
            boolean isCommon = name.size() == 1 && common.contains(name.get(0).toLowerCase(Locale.ROOT));
            return Plans.lakehouseTable(name)
                    .filter(unused -> !isCommon && relation.options().isEmpty() && !relation.isStreaming())
                    .flatMap(tables)
                    .map(table -> named(name, table))
                    .orElse(plan);
        }
        if (plan instanceof UnresolvedWith with) {
            Set<String> visible = new HashSet<>(common);
            List<Tuple3<String, SubqueryAlias, Option<Object>>> definitions = new ArrayList<>();
            for (Tuple3<String, SubqueryAlias, Option<Object>> definition : Scala.list(with.cteRelations())) {
                Set<String> before = Set.copyOf(visible);
                visible.add(definition._1().toLowerCase(Locale.ROOT));
                LogicalPlan query = standIn(definition._2(), tables, with.allowRecursion() ? visible : before);
                definitions.add(new Tuple3<>(definition._1(), (SubqueryAlias) query, definition._3()));
            }
            return new UnresolvedWith(
                    standIn(with.child(), tables, visible), Scala.seq(definitions), with.allowRecursion());
        }
        LogicalPlan withChildren = plan.mapChildren(child -> standIn(child, tables, common));
        return withChildren.transformExpressions(
                Scala.everywhere(expression -> expression instanceof SubqueryExpression subquery
                        ? subquery.withNewPlan(standIn(subquery.plan(), tables, common))
                        : expression));
    }

    private static LogicalPlan named(List<String> name, PlannedTables.Planned table) {
        List<String> qualifier = List.of("spark_catalog", name.size() > 1 ? name.get(name.size() - 2) : "default");
        return new SubqueryAlias(
                new AliasIdentifier(name.get(name.size() - 1), Scala.seq(qualifier)),
                DataSourceV2Relation.create(table, Option.empty(), Option.empty()));
    }
}
