package dev.lagoa.engine.spark;

import dev.lagoa.engine.plan.Plans;
import dev.lagoa.engine.rows.Scala;
import dev.lagoa.engine.settings.SettingsPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.connector.catalog.SupportsV1OverwriteWithSaveAsTable;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * A resolved command, from SQL or from a DataFrame, that only puts a query's rows into a table of the lakehouse.
 *
 * @param partitionBy for a command that creates or replaces the table
 * @param mayChangeColumns whether it may replace a table that has other columns, which {@code saveAsTable} does only
 *     with {@code overwriteSchema}
 */
public record WriteCommand(TableWrite rows, List<String> partitionBy, boolean mayChangeColumns) {
    private static final String OVERWRITE_SCHEMA = "overwriteschema";
    private static final Set<String> UNDERSTOOD_OPTIONS =
            Set.of(OVERWRITE_SCHEMA, "mergeschema", SupportsV1OverwriteWithSaveAsTable.OPTION_NAME);

    private static final Pattern KEPT_OR_INTERNAL = Pattern.compile("comment|lagoa\\..*|__(?!CHAR_VARCHAR).*");

    public static Optional<WriteCommand> of(SparkSession spark, LogicalPlan command, String tablesLocation) {
        if (SettingsPolicy.fallbackReason(spark.sessionState().conf()).isPresent()) {
            return Optional.empty();
        }
        if (command instanceof CreateTableAsSelect create && understood(create.writeOptions())) {
            TableWrite.Kind kind = create.ignoreIfExists() ? TableWrite.Kind.CREATE_IF_ABSENT : TableWrite.Kind.CREATE;
            return created(spark, create, create.tableSpec(), kind, false, tablesLocation);
        }
        if (command instanceof ReplaceTableAsSelect replace
                && replace.orCreate()
                && understood(replace.writeOptions())) {
            String overwrites = new CaseInsensitiveStringMap(Scala.map(replace.writeOptions())).get(OVERWRITE_SCHEMA);
            boolean anyColumns = replace.origin().sqlText().isDefined() || "true".equalsIgnoreCase(overwrites);
            TableWrite.Kind kind = TableWrite.Kind.CREATE_OR_REPLACE;
            return created(spark, replace, replace.tableSpec(), kind, anyColumns, tablesLocation);
        }
        Optional<TableWrite> insert = Optional.empty();
        if (command instanceof AppendData append && understood(append.writeOptions())) {
            insert = TableWrite.inserted(append, TableWrite.Kind.APPEND, tablesLocation);
        } else if (command instanceof OverwriteByExpression overwrite
                && overwrite.writeOptions().isEmpty()
                && overwrite.deleteExpr().equals(Literal.TrueLiteral())) {
            insert = TableWrite.inserted(overwrite, TableWrite.Kind.OVERWRITE, tablesLocation);
        }
        return insert.map(rows -> new WriteCommand(rows, List.of(), false));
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
            TableWrite.Kind kind,
            boolean mayChangeColumns,
            String tablesLocation) {
        List<Transform> partitions = Scala.list(create.partitioning());
        if (!(create.name() instanceof ResolvedIdentifier name)
                || !(given instanceof TableSpec spec)
                || !isPlain(spark, spec)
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
                .map(table -> new WriteCommand(new TableWrite(table, kind, create.query()), columns, mayChangeColumns));
    }

    /** Whether the columns have what only Delta's writer keeps or refuses: a length, a collation or a program's metadata. */
    private static boolean needsDelta(StructType columns) {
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

    private static boolean isPlain(SparkSession spark, TableSpec spec) {
        return spec.properties().isEmpty()
                && spec.options().isEmpty()
                && spec.constraints().isEmpty()
                && !spec.external()
                && Scala.optional(spec.provider())
                        .orElse(spark.sessionState().conf().defaultDataSourceName())
                        .equalsIgnoreCase("delta")
                && Stream.of(spec.location(), spec.comment(), spec.collation(), spec.serde())
                        .allMatch(scala.Option::isEmpty);
    }
}
