package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import io.delta.tables.DeltaTable;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** Changes a table through Delta's own writer, which honours constraints and every table feature. */
record SparkCommit(Lakehouse lakehouse, StoredTable table) {
    private static final String USER_METADATA = "spark.databricks.delta.commitInfo.userMetadata";

    /** Gives the new version, or nothing if another write of Lagoa's came first. */
    Optional<Long> write(
            Rows rows, TableLayout layout, WriteOptions options, String writeId, Optional<Provenance> provenance) {
        Dataset<Row> frame = engines()
                .handToSpark(() -> engines().frame(rows), reason(table))
                .frame();
        String note = CommitLog.note(writeId, provenance);
        WriteFailures.explained(lakehouse, table.name(), () -> {
            if (options.mode() == WriteMode.MERGE && !options.replaces()) {
                merge(frame, options.key(), note);
            } else {
                writer(frame, layout, options, provenance.isPresent())
                        .option("userMetadata", note)
                        .save(table.location());
            }
            return table;
        });
        CommitLog log = table.log();
        Optional<Long> own = log.versions().stream()
                .takeWhile(version -> version > table.version())
                .filter(version -> log.writeOf(version).equals(Optional.of(writeId)))
                .findFirst();
        // Delta makes no commit of a write that changes nothing.
        return own.or(() -> log.latest().filter(latest -> latest == table.version()));
    }

    DeltaTable deltaTable() {
        engines().handToSpark(() -> engines().spark().emptyDataFrame(), reason(table));
        return DeltaTable.forPath(engines().spark(), table.location());
    }

    static String reason(StoredTable table) {
        return "table " + table.name() + " has constraints or Delta features that only Spark's writer honours";
    }

    private DataFrameWriter<Row> writer(Dataset<Row> frame, TableLayout layout, WriteOptions options, boolean once) {
        DataFrameWriter<Row> writer = frame.write().format("delta");
        if (once) {
            // Of the writes planned on one version, Delta then lets one through.
            writer.option("txnAppId", "lagoa").option("txnVersion", table.version());
        }
        boolean same = table.schema().sameType(layout.schema())
                && table.partitionColumns().equals(layout.partitionBy());
        if (!options.replaces()) {
            return writer.mode(SaveMode.Append).option("mergeSchema", !same);
        }
        if (!layout.partitionBy().isEmpty()) {
            writer.partitionBy(layout.partitionBy().toArray(String[]::new));
        }
        return writer.mode(SaveMode.Overwrite)
                .option("partitionOverwriteMode", "static")
                .option("overwriteSchema", !same);
    }

    private void merge(Dataset<Row> frame, List<String> key, String note) {
        String condition = key.stream()
                .map(name -> TableSchemas.column(table.name(), frame.schema(), name))
                .map(field -> "`" + field.name().replace("`", "``") + "`")
                .map(name -> "stored." + name + " = given." + name)
                .collect(joining(" AND "));
        SparkSession spark = engines().spark();
        spark.conf().set(USER_METADATA, note);
        try {
            deltaTable()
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

    private Engines engines() {
        return lakehouse.engines();
    }
}
