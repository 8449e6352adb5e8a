package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Rows;
import dev.lagoa.engine.SparkFrames;
import dev.lagoa.engine.duckdb.DuckSql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Rows written to Parquet beside their table. Nobody sees them until {@link #commit}; closing discards the rest. */
public final class StagedWrite implements AutoCloseable {
    private final Lakehouse lakehouse;
    private final String table;
    private final WriteOptions options;
    private final String id = UUID.randomUUID().toString();
    private final StructType schema;
    private final String engine;
    private List<DataFile> files = List.of();

    private StagedWrite(Lakehouse lakehouse, String table, WriteOptions options, StructType schema, String engine) {
        this.lakehouse = lakehouse;
        this.table = table;
        this.options = options;
        this.schema = schema;
        this.engine = engine;
    }

    static StagedWrite stage(Lakehouse lakehouse, String table, Rows rows, WriteOptions options) {
        StructType incoming = TableSchemas.storable(table, rows.schema());
        StructType schema = lakehouse.schemaAfter(table, rows.schema(), options);
        boolean onSpark = rows instanceof Rows.OnSpark
                || lakehouse.engines().prefersSpark()
                || lakehouse.localPath().isEmpty();
        StagedWrite write = new StagedWrite(lakehouse, table, options, schema, onSpark ? "spark" : "duckdb");
        try {
            write.files = onSpark ? write.writeWithSpark(rows, incoming) : write.writeWithDuckDb(rows, incoming);
            return write;
        } catch (IOException e) {
            write.close();
            throw new UncheckedIOException(e);
        } catch (Exception e) {
            // Spark throws checked exceptions that it does not declare.
            write.close();
            throw e;
        }
    }

    /** The columns that the table will have. */
    public StructType schema() {
        return schema;
    }

    public long rowCount() {
        return files.stream().mapToLong(DataFile::rows).sum();
    }

    /** Makes the rows part of the table, in one commit. */
    public Written commit() {
        TableChange change = new TableChange(table, schema, options, folder(), files);
        return new Written(table, engine, rowCount(), new Committer(lakehouse, change).commit());
    }

    @Override
    public void close() {
        try {
            lakehouse.storage().deleteTree(folder());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String folder() {
        return lakehouse.location() + "/_staging/" + id;
    }

    private List<DataFile> writeWithDuckDb(Rows rows, StructType incoming) throws IOException {
        String columns = Arrays.stream(schema.fields())
                .map(field -> DuckSql.cast(sourceOf(field, incoming), field.dataType()))
                .collect(joining(", "));
        String sql = "SELECT " + columns + " FROM "
                + DuckSql.numbered(lakehouse.engines().onDuckDb(rows));
        return DuckParquetWriter.write(
                lakehouse.engines().duckDb(),
                new Rows.OnDuckDb(sql, schema),
                LocalStorage.path(folder()),
                DataFile.prefix(id));
    }

    private List<DataFile> writeWithSpark(Rows rows, StructType incoming) throws IOException {
        String[] columns = Arrays.stream(schema.fields())
                .map(field -> sourceOf(field, incoming))
                .toArray(String[]::new);
        Dataset<Row> frame =
                SparkFrames.numbered(lakehouse.engines().frame(rows)).selectExpr(columns);
        return SparkParquetWriter.write(
                SparkFrames.named(frame, schema), lakehouse.storage(), folder(), DataFile.prefix(id));
    }

    private static String sourceOf(StructField field, StructType incoming) {
        OptionalInt position = TableSchemas.indexOf(incoming, field.name());
        return position.isPresent() ? DuckSql.column(position.getAsInt()) : "NULL";
    }
}
