package dev.lagoa.lakehouse.write;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.rows.Headers;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.CommitLog;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.Provenance;
import dev.lagoa.lakehouse.log.StoredTable;
import dev.lagoa.lakehouse.log.TableChange;
import dev.lagoa.lakehouse.log.TableLayout;
import dev.lagoa.lakehouse.log.TableSchemas;
import dev.lagoa.lakehouse.staging.WriteFailures;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A write through Delta's own writer on Spark, which honours constraints and every table feature. */
final class DeltaWriterPlan extends WritePlan {
    private static final String USER_METADATA = "spark.databricks.delta.commitInfo.userMetadata";

    private final StoredTable table;
    private Optional<Provenance> provenance = Optional.empty();

    DeltaWriterPlan(WriteContext write, String stamp) {
        super(write, stamp);
        this.table = write.base().orElseThrow();
        strategy.checkForDelta(write);
    }

    @Override
    String engine() {
        return "spark";
    }

    /** Delta's writer makes its own files, and may still refuse the rows. */
    @Override
    boolean canBeJournaled() {
        return false;
    }

    @Override
    List<DataFile> added() {
        return write.newFiles();
    }

    @Override
    List<DataFile> removed() {
        return List.of();
    }

    @Override
    boolean updatesRows() {
        return strategy.updatesRows();
    }

    @Override
    OptionalLong rowCountAfter() {
        return updatesRows() ? OptionalLong.empty() : super.rowCountAfter();
    }

    @Override
    Rows tableAfter() {
        return write.queries().withoutLastColumn(strategy.rowsAfter(write));
    }

    @Override
    Dataset<Row> frameAfter() {
        return write.lakehouse().engines().frame(tableAfter());
    }

    @Override
    Optional<Long> commit(TableChange change, boolean isBuild) {
        // Delta may commit on a later version, so it must not carry forward a record that this write did not make.
        provenance = Optional.of(change.provenance())
                .filter(unused -> isBuild || write.batch().load().isPresent());
        WriteFailures.explained(write.lakehouse(), table.name(), () -> {
            strategy.writeWithDelta(write, this);
            return table;
        });
        CommitLog log = table.log();
        Optional<Long> own = log.versions().stream()
                .takeWhile(version -> version > table.version())
                .filter(version ->
                        log.writeOf(version).equals(Optional.of(write.staging().id())))
                .findFirst();
        // Delta makes no commit of a write that changes nothing.
        return own.or(() -> log.latest().filter(latest -> latest == table.version()));
    }

    /** Appends the rows or, if the write keeps no stored row, overwrites the table with them. */
    void save(Rows rows) {
        DataFrameWriter<Row> writer = frameOf(rows).write().format("delta").option("userMetadata", note());
        if (provenance.isPresent()) {
            // Of the writes planned on one version, Delta then lets one through.
            writer.option("txnAppId", "lagoa").option("txnVersion", table.version());
        }
        TableLayout layout = write.layout();
        boolean same = table.schema().sameType(layout.schema())
                && table.partitionColumns().equals(layout.partitionBy());
        if (write.options().replaces()) {
            writer.mode(SaveMode.Overwrite)
                    .option("partitionOverwriteMode", "static")
                    .option("overwriteSchema", !same);
            if (!layout.partitionBy().isEmpty()) {
                writer.partitionBy(layout.partitionBy().toArray(String[]::new));
            }
        } else {
            writer.mode(SaveMode.Append).option("mergeSchema", !same);
        }
        writer.save(table.location());
    }

    void merge(Rows rows, List<String> key) {
        Dataset<Row> frame = frameOf(rows);
        String condition = key.stream()
                .map(name -> TableSchemas.column(table.name(), frame.schema(), name))
                .map(field -> "`" + field.name().replace("`", "``") + "`")
                .map(name -> "stored." + name + " = given." + name)
                .collect(joining(" AND "));
        SparkSession spark = write.lakehouse().engines().spark();
        spark.conf().set(USER_METADATA, note());
        try {
            write.lakehouse()
                    .deltaTable(table)
                    .as("stored")
                    .merge(frame.as("given"), condition)
                    .withSchemaEvolution()
                    .whenMatched()
                    .updateAll()
                    .whenNotMatched()
                    .insertAll()
                    .execute();
        } finally {
            spark.conf().unset(USER_METADATA);
        }
    }

    private String note() {
        return CommitLog.note(write.staging().id(), provenance);
    }

    /** Delta fills the columns that the rows lack, which may be generated or have defaults. */
    private Dataset<Row> frameOf(Rows rows) {
        write.lakehouse().requireSparkFor(table);
        StructType given = write.givenColumns();
        StructType columns =
                new StructType(Arrays.stream(write.layout().schema().fields())
                        .filter(field -> added().isEmpty() || TableSchemas.has(given, field.name()))
                        .map(field -> Headers.field(field.name(), Headers.header(field), field.dataType()))
                        .toArray(StructField[]::new));
        return write.lakehouse().engines().frame(write.queries().conform(rows, columns));
    }
}
