package dev.lagoa.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedTableSpec;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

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

    /** The write that a parsed statement is, if it has no clause that Spark must honour. */
    public static Optional<TableWrite> of(SparkSession spark, LogicalPlan parsed, String tablesLocation) {
        if (parsed instanceof CreateTableAsSelect create) {
            return created(
                    spark, create, create.tableSpec(), create.ignoreIfExists() ? Kind.CREATE_IF_ABSENT : Kind.CREATE);
        }
        if (parsed instanceof ReplaceTableAsSelect replace && replace.orCreate()) {
            return created(spark, replace, replace.tableSpec(), Kind.CREATE_OR_REPLACE);
        }
        if (!parsed.exists(InsertIntoStatement.class::isInstance)) {
            return Optional.empty();
        }
        LogicalPlan resolved = Plans.resolve(spark, parsed);
        if (resolved instanceof AppendData append && append.writeOptions().isEmpty()) {
            return inserted(append, Kind.APPEND, tablesLocation);
        }
        if (resolved instanceof OverwriteByExpression overwrite
                && overwrite.writeOptions().isEmpty()
                && overwrite.deleteExpr().equals(Literal.TrueLiteral())) {
            return inserted(overwrite, Kind.OVERWRITE, tablesLocation);
        }
        return Optional.empty();
    }

    /** Whether the query reads the table that it writes, so that another writer's commit would make it stale. */
    public boolean readsItsTable() {
        return Stream.concat(Stream.of(query), Scala.list(query.subqueriesAll()).stream())
                .flatMap(plan -> Scala.list(plan.collectLeaves()).stream())
                .anyMatch(leaf -> leaf instanceof LogicalRelation relation
                        && relation.relation() instanceof HadoopFsRelation files
                        && files.location()
                                .rootPaths()
                                .exists(path -> path.getName().equalsIgnoreCase(table)));
    }

    private static Optional<TableWrite> created(
            SparkSession spark, V2CreateTableAsSelectPlan create, TableSpecBase spec, Kind kind) {
        boolean plain = create.partitioning().isEmpty()
                && spec instanceof UnresolvedTableSpec given
                && given.optionExpression().options().isEmpty()
                && given.constraints().isEmpty()
                && spec.properties().isEmpty()
                && Scala.optional(spec.provider()).orElse("delta").equalsIgnoreCase("delta")
                && Stream.of(spec.location(), spec.comment(), spec.collation(), spec.serde())
                        .allMatch(scala.Option::isEmpty)
                && !spec.external();
        if (!plain || !(create.name() instanceof UnresolvedIdentifier name)) {
            return Optional.empty();
        }
        List<String> parts = new ArrayList<>(Scala.list(name.nameParts()));
        if (parts.size() == 1) {
            parts.add(0, spark.catalog().currentDatabase());
        }
        return Plans.lakehouseTable(parts)
                .map(table -> new TableWrite(table, kind, Plans.resolve(spark, create.query())));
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
            columns.add(new Alias(
                    value,
                    field.name(),
                    NamedExpression.newExprId(),
                    Scala.seq(List.<String>of()),
                    scala.Option.apply(field.metadata()),
                    Scala.seq(List.<String>of())));
        }
        LogicalPlan whole = new Project(Scala.seq(columns), query);
        return distinct && given.isEmpty() && whole.schema().sameType(table) ? Optional.of(whole) : Optional.empty();
    }
}
