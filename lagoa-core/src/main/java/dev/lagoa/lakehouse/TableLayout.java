package dev.lagoa.lakehouse;

import dev.lagoa.engine.rows.Headers;
import dev.lagoa.error.LagoaException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A table's columns, and those of them that it is partitioned by. */
record TableLayout(StructType schema, List<String> partitionBy) {
    /** What a table becomes when a batch is written to it. */
    static TableLayout after(String table, Optional<StoredTable> current, Batch batch, WriteOptions options) {
        StructType incoming = TableSchemas.storable(table, batch.columns());
        List<String> present = current.map(StoredTable::partitionColumns).orElse(List.of());
        boolean keepsRows = current.isPresent() && !options.replaces();
        StructType schema = keepsRows
                ? TableSchemas.appended(
                        table,
                        batch.retyping()
                                .map(Retyping::schema)
                                .orElse(current.get().schema()),
                        incoming)
                : incoming;
        List<String> partitionBy = options
                .partitionBy()
                .orElseGet(() -> present.stream()
                        .filter(name -> TableSchemas.indexOf(schema, name).isPresent())
                        .toList())
                .stream()
                .map(name -> TableSchemas.column(table, schema, name).name())
                .distinct()
                .toList();
        if (keepsRows && !partitionBy.equals(present)) {
            throw new LagoaException(
                    "PARTITIONS_CHANGED",
                    "Table '%s' is partitioned by %s, not %s. Set that again, or build it anew with --full-refresh."
                            .formatted(table, describe(present), describe(partitionBy)));
        }
        TableLayout layout = new TableLayout(schema, partitionBy);
        boolean leftToSpark = current.filter(StoredTable::needsSparkWriter).isPresent() && partitionBy.equals(present);
        if (!leftToSpark && !layout.hasPlainPartitions()) {
            throw new LagoaException(
                    "INVALID_PARTITION",
                    ("Table '%s' cannot be partitioned by %s. Use whole numbers, text, dates or booleans,"
                                    + " and leave at least one column out.")
                            .formatted(table, describe(partitionBy)));
        }
        return layout;
    }

    /** Whether every writer and reader agrees on the text of its partition values. */
    boolean hasPlainPartitions() {
        return partitionBy.isEmpty()
                || (partitionBy.size() < schema.size()
                        && partitionBy.stream()
                                .map(name -> TableSchemas.column("", schema, name))
                                .allMatch(field -> isPartitionType(field.dataType())));
    }

    boolean partitionsBy(StructField field) {
        return partitionBy.stream().anyMatch(field.name()::equalsIgnoreCase);
    }

    /** The columns that are stored in the files. */
    StructType dataSchema() {
        return new StructType(Arrays.stream(schema.fields())
                .filter(field -> !partitionsBy(field))
                .toArray(StructField[]::new));
    }

    TableLayout withSourceColumn() {
        return new TableLayout(schema.add(Headers.field(DataFile.SOURCE_COLUMN, DataTypes.StringType)), partitionBy);
    }

    private static boolean isPartitionType(DataType type) {
        return type instanceof IntegralType
                || type instanceof StringType
                || type instanceof DateType
                || type instanceof BooleanType;
    }

    private static String describe(List<String> columns) {
        return columns.isEmpty() ? "nothing" : String.join(", ", columns);
    }
}
