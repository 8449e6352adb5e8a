package dev.lagoa.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.engine.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructType;

/** Rows written to Parquet beside their table. Nobody sees them until {@link #commit}; closing discards the rest. */
public final class StagedWrite implements AutoCloseable {
    /** Some of a write's rows, and the checksum of the source file that they are from if they are from just one. */
    public record Part(Rows rows, Optional<String> source) {}

    private final Lakehouse lakehouse;
    private final Staging staging;
    private final NewRows rows;
    private final WriteOptions options;

    private StagedWrite(Lakehouse lakehouse, Staging staging, NewRows rows, WriteOptions options) {
        this.lakehouse = lakehouse;
        this.staging = staging;
        this.rows = rows;
        this.options = options;
    }

    static StagedWrite stage(
            Lakehouse lakehouse,
            String table,
            StructType columns,
            List<Part> parts,
            Optional<FileLoad> load,
            WriteOptions options) {
        Optional<StoredTable> current = lakehouse.find(table);
        TableLayout layout = TableLayout.after(table, current, columns, options);
        if (current.filter(StoredTable::needsSparkWriter).isPresent()) {
            layout = new TableLayout(layout.schema(), List.of());
        }
        Staging staging = new Staging(lakehouse, table);
        try {
            List<DataFile> files = new ArrayList<>();
            Map<String, Long> counts = new HashMap<>();
            for (Part part : parts) {
                List<DataFile> written = staging.write(
                        new RowQueries(lakehouse.engines()).conform(part.rows(), layout.schema()),
                        layout,
                        part.source().map(Set::of).orElse(Set.of()));
                part.source().ifPresent(checksum -> counts.put(checksum, DataFile.rowsOf(written)));
                files.addAll(written);
            }
            NewRows rows = new NewRows(
                    layout, TableSchemas.storable(table, columns), files, load.map(given -> given.counted(counts)));
            if (options.mode() == WriteMode.MERGE && !files.isEmpty()) {
                new Merge(
                                lakehouse,
                                table,
                                new FileRows(lakehouse, layout, files).rows(),
                                rows.columns(),
                                options.key())
                        .checkKeys();
            }
            return new StagedWrite(lakehouse, staging, rows, options);
        } catch (Exception e) {
            // Spark throws checked exceptions that it does not declare.
            staging.close();
            throw e;
        }
    }

    /** The columns that the table will have. */
    public StructType schema() {
        return rows.layout().schema();
    }

    public long rowCount() {
        return DataFile.rowsOf(rows.files());
    }

    /** Makes the rows part of the table, in one commit. */
    public Written commit() {
        return commit(Optional.empty(), Optional.empty());
    }

    /**
     * Commits for a build.
     *
     * @param build what the table's {@link Provenance} is to say of the build
     * @param check is given the whole table as it would be, and throws to stop the commit; it runs again if another
     *     writer comes first
     */
    public Written commit(Optional<JsonNode> build, Optional<Consumer<Rows>> check) {
        Committer committer = new Committer(lakehouse, staging);
        return committer.untilCommitted(base -> {
            WritePlan plan = new WritePlan(lakehouse, staging, rows, options, base, build);
            check.ifPresent(checks -> checks.accept(plan.tableAfter()));
            return plan.commit(committer)
                    .map(version ->
                            new Written(staging.table(), plan.engine(), rowCount(), version, plan.changesTable()));
        });
    }

    @Override
    public void close() {
        staging.close();
    }
}
