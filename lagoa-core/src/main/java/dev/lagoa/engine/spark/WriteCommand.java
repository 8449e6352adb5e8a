package dev.lagoa.engine.spark;

import dev.lagoa.engine.plan.PlannedTables;
import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.rows.Scala;
import dev.lagoa.engine.settings.SettingsPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.connector.catalog.SupportsV1OverwriteWithSaveAsTable;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;

/**
 * A resolved command, from SQL or from a DataFrame, that only puts a query's rows into a table of the lakehouse.
 *
 * @param query resolved; for an INSERT, already cast to the table's columns
 * @param partitionBy for a command that creates or replaces the table
 * @param mayChangeColumns whether it may replace a table that has other columns, which {@code saveAsTable} does only
 *     with {@code overwriteSchema}
 */
public record WriteCommand(
        String table, Kind kind, LogicalPlan query, List<String> partitionBy, boolean mayChangeColumns) {
    /** What the statement does with a table that exists, or does not. */
    public enum Kind {
        CREATE,
        CREATE_IF_ABSENT,
        CREATE_OR_REPLACE,
        APPEND,
        OVERWRITE
    }

    private static final String OVERWRITE_SCHEMA = "overwriteschema";
    private static final Set<String> UNDERSTOOD_OPTIONS =
            Set.of(OVERWRITE_SCHEMA, "mergeschema", SupportsV1OverwriteWithSaveAsTable.OPTION_NAME);

    private static final Pattern KEPT_OR_INTERNAL = Pattern.compile("comment|lagoa\\..*|__(?!CHAR_VARCHAR).*");

    public static Optional<WriteCommand> of(SparkSession spark, LogicalPlan command, String tablesLocation) {
        if (SettingsPolicy.fallbackReason(spark.sessionState().conf()).isPresent()) {
            return Optional.empty();
        }
        if (overwritesDynamically(spark.sessionState().conf())
                && !(command instanceof AppendData || command instanceof CreateTableAsSelect)) {
            return Optional.empty();
        }
        if (command instanceof CreateTableAsSelect create && understood(create.writeOptions())) {
            Kind kind = create.ignoreIfExists() ? Kind.CREATE_IF_ABSENT : Kind.CREATE;
            return created(spark, create, create.tableSpec(), kind, false, tablesLocation);
        }
        if (command instanceof ReplaceTableAsSelect replace
                && replace.orCreate()
                && understood(replace.writeOptions())) {
            String overwrites = new CaseInsensitiveStringMap(Scala.map(replace.writeOptions())).get(OVERWRITE_SCHEMA);
            boolean anyColumns = replace.origin().sqlText().isDefined() || "true".equalsIgnoreCase(overwrites);
            return created(spark, replace, replace.tableSpec(), Kind.CREATE_OR_REPLACE, anyColumns, tablesLocation);
        }
        if (command instanceof AppendData append && understood(append.writeOptions())) {
            return inserted(append, Kind.APPEND, tablesLocation);
        }
        if (command instanceof OverwriteByExpression overwrite
                && overwrite.writeOptions().isEmpty()
                && overwrite.deleteExpr().equals(Literal.TrueLiteral())) {
            return inserted(overwrite, Kind.OVERWRITE, tablesLocation);
        }
        return Optional.empty();
    }

    /** Whether a query reads the table that it is written to, so that another writer's commit would make it stale. */
    public static boolean reads(LogicalPlan query, String table) {
        return Plans.withSubqueries(query)
                .flatMap(plan -> Scala.stream(plan.collectLeaves()))
                .anyMatch(leaf -> isTable(leaf, table));
    }

    private static boolean isTable(LogicalPlan leaf, String table) {
        if (leaf instanceof DataSourceV2Relation relation
                && relation.table() instanceof PlannedTables.Planned planned) {
            return planned.name().equalsIgnoreCase(table);
        }
        return leaf instanceof LogicalRelation relation
                && relation.relation() instanceof HadoopFsRelation files
                && files.location().rootPaths().exists(path -> path.getName().equalsIgnoreCase(table));
    }

    /** Whether Delta's writer would replace only the partitions that get rows, whatever the plan says. */
    public static boolean overwritesDynamically(SQLConf settings) {
        return settings.partitionOverwriteMode().equals(SQLConf.PartitionOverwriteMode$.MODULE$.DYNAMIC());
    }

    /** The table and the rows of an insert, if the table is one of the lakehouse's. */
    public static Optional<WriteCommand> inserted(V2WriteCommand write, Kind kind, String tablesLocation) {
        if (write.table() instanceof DataSourceV2Relation relation
                && relation.table() instanceof DeltaTableV2 delta
                && delta.path().getParent().toString().equals(tablesLocation)) {
            return withColumnsOf(relation.schema(), write.query())
                    .map(query -> new WriteCommand(delta.path().getName(), kind, query, List.of(), false));
        }
        return Optional.empty();
    }

    /** The query with every column of the table. Spark has named and cast those that the statement gives. */
    public static Optional<LogicalPlan> withColumnsOf(StructType table, LogicalPlan query) {
        Map<String, Expression> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Scala.list(query.output()).forEach(column -> given.put(column.name(), column));
        boolean distinct = given.size() == query.output().size();
        List<NamedExpression> columns = new ArrayList<>();
        for (StructField field : table.fields()) {
            Expression value = Optional.ofNullable(given.remove(field.name()))
                    .or(() -> defaultOf(field))
                    .orElse(null);
            if (value == null) {
                return Optional.empty();
            }
            Option<Metadata> metadata = Option.apply(field.metadata());
            columns.add(
                    new Alias(value, field.name(), NamedExpression.newExprId(), Scala.none(), metadata, Scala.none()));
        }
        LogicalPlan whole = new Project(Scala.seq(columns), query);
        return distinct && given.isEmpty() && whole.schema().sameType(table) ? Optional.of(whole) : Optional.empty();
    }

    /** What a column gets if a statement leaves it out. Empty if it must be given. */
    public static Optional<Expression> defaultOf(StructField column) {
        return Scala.optional(ResolveDefaultColumns.getDefaultValueExprOrNullLit(column, true))
                .map(named -> ((Alias) named).child());
    }

    private static boolean understood(scala.collection.Map<String, String> options) {
        return Scala.map(options).entrySet().stream()
                .allMatch(option -> UNDERSTOOD_OPTIONS.contains(option.getKey().toLowerCase(Locale.ROOT))
                        && option.getValue().matches("(?i)true|false"));
    }

    private static Optional<WriteCommand> created(
            SparkSession spark,
            V2CreateTableAsSelectPlan create,
            TableSpecBase given,
            Kind kind,
            boolean mayChangeColumns,
            String tablesLocation) {
        List<Transform> partitions = Scala.list(create.partitioning());
        if (!(create.name() instanceof ResolvedIdentifier name)
                || !(given instanceof TableSpec spec)
                || !isPlain(spec, spark.sessionState().conf().defaultDataSourceName())
                || spec.options().nonEmpty()
                || spec.constraints().nonEmpty()
                || needsDelta(create.tableSchema())
                || !partitions.stream().allMatch(WriteCommand::isColumn)) {
            return Optional.empty();
        }
        List<String> parts = new ArrayList<>(List.of(name.catalog().name()));
        parts.addAll(List.of(name.identifier().namespace()));
        parts.add(name.identifier().name());
        List<String> columns = partitions.stream()
                .map(partition -> partition.references()[0].fieldNames()[0])
                .toList();
        return Plans.lakehouseTable(parts)
                .filter(table -> parts.size() == 3
                        && !SparkCatalog.namesSomethingElse(spark, parts.get(1), table, tablesLocation))
                .map(table -> new WriteCommand(table, kind, create.query(), columns, mayChangeColumns));
    }

    /** Whether the columns have what only Delta's writer keeps or refuses: a length, a collation or a program's metadata. */
    public static boolean needsDelta(StructType columns) {
        return columns.existsRecursively(type -> type instanceof CharType
                || type instanceof VarcharType
                || (type instanceof StringType text && !text.isUTF8BinaryCollation())
                || (type instanceof StructType struct && struct.exists(WriteCommand::hasOwnMetadata)));
    }

    private static boolean hasOwnMetadata(StructField field) {
        return field.metadata()
                .map()
                .keys()
                .exists(key -> !KEPT_OR_INTERNAL.matcher(key).matches());
    }

    private static boolean isColumn(Transform partition) {
        return partition.name().equals("identity") && partition.references()[0].fieldNames().length == 1;
    }

    /** Whether a CREATE asks for a Delta table in the usual place, with nothing said about it. Options are not looked at. */
    public static boolean isPlain(TableSpecBase spec, String defaultFormat) {
        return spec.properties().isEmpty()
                && !spec.external()
                && Scala.optional(spec.provider()).orElse(defaultFormat).equalsIgnoreCase("delta")
                && Stream.of(spec.location(), spec.comment(), spec.collation(), spec.serde())
                        .allMatch(scala.Option::isEmpty);
    }
}
