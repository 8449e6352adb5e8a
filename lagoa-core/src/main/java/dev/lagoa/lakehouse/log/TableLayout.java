package dev.lagoa.lakehouse.log;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A table's columns, and those of them that it is partitioned by. */
public record TableLayout(StructType schema, List<String> partitionBy) {

    /** Whether every writer and reader agrees on the text of its partition values. */
    public boolean hasPlainPartitions() {
        return partitionBy.isEmpty()
                || (partitionBy.size() < schema.size()
                        && partitionBy.stream()
                                .map(name -> TableSchemas.column("", schema, name))
                                .allMatch(field -> isPartitionType(field.dataType())));
    }

    public boolean partitionsBy(StructField field) {
        return partitionBy.stream().anyMatch(field.name()::equalsIgnoreCase);
    }

    /** The columns that are stored in the files. */
    public StructType dataSchema() {
        return new StructType(Arrays.stream(schema.fields())
                .filter(field -> !partitionsBy(field))
                .toArray(StructField[]::new));
    }

    public TableLayout withSourceColumn() {
        return new TableLayout(TableSchemas.withSource(schema), partitionBy);
    }

    private static boolean isPartitionType(DataType type) {
        return type instanceof IntegralType
                || type instanceof StringType
                || type instanceof DateType
                || type instanceof BooleanType;
    }
}
