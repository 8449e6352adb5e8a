package dev.lagoa.engine.spark;

import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.rows.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * A statement that only puts a query's rows into a table of the lakehouse, and so needs none of Spark's writers.
 *
 * @param query resolved; for an INSERT, already cast to the table's columns
 */
public record TableWrite(String table, Kind kind, LogicalPlan query) {
    /** What the statement does with a table that exists, or does not. */
    public enum Kind {
        CREATE,
        CREATE_IF_ABSENT,
        CREATE_OR_REPLACE,
        APPEND,
        OVERWRITE
    }

    /** Whether the query reads the table that it writes, so that another writer's commit would make it stale. */
    public boolean readsItsTable() {
        return Plans.withSubqueries(query)
                .flatMap(plan -> Scala.stream(plan.collectLeaves()))
                .anyMatch(leaf -> leaf instanceof LogicalRelation relation
                        && relation.relation() instanceof HadoopFsRelation files
                        && files.location()
                                .rootPaths()
                                .exists(path -> path.getName().equalsIgnoreCase(table)));
    }

    static Optional<TableWrite> inserted(V2WriteCommand write, Kind kind, String tablesLocation) {
        if (write.table() instanceof DataSourceV2Relation relation
                && relation.table() instanceof DeltaTableV2 delta
                && delta.path().getParent().toString().equals(tablesLocation)) {
            return withColumnsOf(relation.schema(), write.query())
                    .map(query -> new TableWrite(delta.path().getName(), kind, query));
        }
        return Optional.empty();
    }

    /** The query with every column of the table. Spark has named and cast those that the statement gives. */
    private static Optional<LogicalPlan> withColumnsOf(StructType table, LogicalPlan query) {
        Map<String, Expression> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Scala.list(query.output()).forEach(column -> given.put(column.name(), column));
        boolean distinct = given.size() == query.output().size();
        List<NamedExpression> columns = new ArrayList<>();
        for (StructField field : table.fields()) {
            Expression value =
                    Objects.requireNonNullElse(given.remove(field.name()), new Literal(null, field.dataType()));
            Option<Metadata> metadata = Option.apply(field.metadata());
            columns.add(
                    new Alias(value, field.name(), NamedExpression.newExprId(), Scala.none(), metadata, Scala.none()));
        }
        LogicalPlan whole = new Project(Scala.seq(columns), query);
        return distinct && given.isEmpty() && whole.schema().sameType(table) ? Optional.of(whole) : Optional.empty();
    }
}
