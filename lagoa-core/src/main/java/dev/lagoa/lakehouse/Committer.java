package dev.lagoa.lakehouse;

import dev.lagoa.engine.SparkFrames;
import dev.lagoa.error.LagoaException;
import io.delta.kernel.exceptions.ConcurrentWriteException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Commits a change on top of the table's latest version, starting again when another writer gets there first. */
record Committer(Lakehouse lakehouse, TableChange change) {
    private static final int MOST_ATTEMPTS = 200;

    long commit() {
        Optional<StoredTable> current = current();
        if (current.isPresent() && !KernelCommit.canWrite(current.get())) {
            return commitWithSpark(current.get());
        }
        try {
            for (DataFile file : change.files()) {
                lakehouse.storage().moveDurably(change.folder() + "/" + file.name(), location() + "/" + file.name());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            try {
                return KernelCommit.commit(lakehouse.kernel(), location(), current, change, schemaAfter(current));
            } catch (ConcurrentWriteException lostRace) {
                current = current();
                if (current.isPresent() && !KernelCommit.canWrite(current.get())) {
                    break;
                }
            }
        }
        throw conflict();
    }

    private Optional<StoredTable> current() {
        Optional<StoredTable> current = lakehouse.find(change.table());
        long version = current.map(StoredTable::version).orElse(-1L);
        if (change.options().expectedVersion().orElse(version) != version) {
            throw conflict();
        }
        return current;
    }

    private StructType schemaAfter(Optional<StoredTable> current) {
        if (current.isEmpty() || change.options().mode() == WriteMode.REPLACE) {
            return change.schema();
        }
        StructType whole = TableSchemas.appended(change.table(), current.get().schema(), change.schema());
        for (StructField field : change.schema().fields()) {
            // The files are written, so their types can no longer be widened.
            if (!List.of(whole.fieldNames()).contains(field.name())
                    || !whole.apply(field.name()).dataType().sameType(field.dataType())) {
                throw conflict();
            }
        }
        return whole;
    }

    /** Delta's own writer honours partitions, constraints and every table feature. */
    private long commitWithSpark(StoredTable current) {
        List<String> files = change.files().stream()
                .map(file -> change.folder() + "/" + file.name())
                .toList();
        Dataset<Row> rows = lakehouse
                .engines()
                .handToSpark(
                        () -> SparkFrames.readParquet(lakehouse.engines().spark(), files, change.schema()),
                        "table " + current.name() + " has partitions, constraints or Delta features")
                .frame();
        boolean replace = change.options().mode() == WriteMode.REPLACE;
        DataFrameWriter<Row> writer = rows.write().format("delta").mode(replace ? SaveMode.Overwrite : SaveMode.Append);
        boolean sameColumns = current.schema().sameType(change.schema());
        writer.option(replace ? "overwriteSchema" : "mergeSchema", !sameColumns).save(location());
        return lakehouse.require(change.table()).version();
    }

    private String location() {
        return lakehouse.tablesLocation() + "/" + change.table();
    }

    private LagoaException conflict() {
        return new LagoaException(
                "CONCURRENT_WRITE",
                "Another writer changed table '%s' during this write, which was not applied. Run it again."
                        .formatted(change.table()));
    }
}
