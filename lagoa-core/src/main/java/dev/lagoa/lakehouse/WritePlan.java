package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.engine.Headers;
import dev.lagoa.engine.Rows;
import dev.lagoa.error.LagoaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What staged rows do to one version of their table: the files that come and go, and what the commit records. */
final class WritePlan {
    private final Lakehouse lakehouse;
    private final Staging staging;
    private final NewRows rows;
    private final WriteOptions options;
    private final Optional<StoredTable> base;
    private final Optional<JsonNode> build;
    private final TableLayout layout;
    private final Provenance before;
    private final Map<String, LoadedFile> loaded;
    private final List<DataFile> added = new ArrayList<>();
    private final List<DataFile> removed = new ArrayList<>();

    WritePlan(
            Lakehouse lakehouse,
            Staging staging,
            NewRows rows,
            WriteOptions options,
            Optional<StoredTable> base,
            Optional<JsonNode> build) {
        this.lakehouse = lakehouse;
        this.staging = staging;
        this.rows = rows;
        this.options = options;
        this.base = base;
        this.build = build;
        long version = base.map(StoredTable::version).orElse(-1L);
        if (options.expectedVersion().orElse(version) != version) {
            throw conflict();
        }
        this.layout = TableLayout.after(staging.table(), base, rows.columns(), options);
        this.before = base.map(StoredTable::provenance).orElseGet(() -> Provenance.unknown(""));
        this.loaded = rows.load()
                .map(this::loadedAfter)
                .orElseGet(() ->
                        before.files().isEmpty() ? Map.of() : base.orElseThrow().loadedFiles());
        checkFilesFit();
        added.addAll(staging.located(rows.files()));
        base.ifPresent(this::planOn);
    }

    String engine() {
        return bySpark() ? "spark" : staging.engine();
    }

    boolean changesTable() {
        return base.isEmpty()
                || options.replaces()
                || !added.isEmpty()
                || !removed.isEmpty()
                || !base.get().layout().equals(layout);
    }

    /** Every row that the table would have. */
    Rows tableAfter() {
        if (base.isEmpty() || options.replaces()) {
            return given();
        }
        if (bySpark()) {
            Rows stored = queries().conform(lakehouse.scan(base.get()), layout.schema());
            return options.mode() == WriteMode.MERGE && !added.isEmpty()
                    ? merge().appliedTo(stored)
                    : queries().union(stored, given());
        }
        List<DataFile> files = new ArrayList<>(base.get().dataFiles());
        files.removeAll(Set.copyOf(removed));
        files.addAll(added);
        return new FileRows(lakehouse, layout, files).rows();
    }

    /** Gives the table's version afterwards, or nothing if another writer came first. */
    Optional<Long> commit(Committer committer) {
        Provenance after = provenanceAfter();
        if (!changesTable() && after.equals(before)) {
            return base.map(StoredTable::version);
        }
        if (bySpark()) {
            return commitWithSpark(after);
        }
        TableChange.Operation operation = changesTable()
                ? TableChange.Operation.write(options, DataFile.rowsOf(rows.files()))
                : TableChange.Operation.RECORD;
        return committer.commit(base, new TableChange(operation, layout, added, removed, after));
    }

    private void planOn(StoredTable table) {
        if (options.replaces()) {
            removed.addAll(table.dataFiles());
        } else if (options.mode() == WriteMode.APPEND) {
            rows.load()
                    .map(FileLoad::superseded)
                    .filter(files -> !files.isEmpty())
                    .ifPresent(files -> drop(table, files));
        } else if (!bySpark() && !added.isEmpty()) {
            Merge merge = merge();
            removed.addAll(merge.touched(layout, table.dataFiles()));
            if (!removed.isEmpty()) {
                added.clear();
                added.addAll(staging.write(
                        merge.appliedTo(new FileRows(lakehouse, layout, removed).rows()), layout, Set.of()));
            }
        }
    }

    /** Takes out the rows that these source files brought, every one of them or none. */
    private void drop(StoredTable table, Map<String, LoadedFile> files) {
        Set<String> checksums =
                files.values().stream().map(LoadedFile::checksum).collect(toSet());
        long dropped = 0;
        for (DataFile file : bySpark() ? List.<DataFile>of() : table.dataFiles()) {
            if (!Collections.disjoint(file.sources(), checksums)) {
                List<DataFile> rest = new Rewrite(lakehouse, staging, layout).without(checksums, List.of(file));
                removed.add(file);
                added.addAll(rest);
                dropped += file.rows() - DataFile.rowsOf(rest);
            }
        }
        if (files.values().stream().anyMatch(file -> file.rows() < 0)
                || dropped
                        != files.values().stream().mapToLong(LoadedFile::rows).sum()) {
            throw new LagoaException(
                    "CANNOT_REPLACE_FILE",
                    ("%s changed after it was loaded, and its earlier rows can no longer be told from the others in"
                                    + " table '%s'. Load all the files anew, with 'build --full-refresh' or 'load --mode"
                                    + " replace'; or, if its rows are new ones, give the file a new name.")
                            .formatted(String.join(", ", files.keySet()), table.name()));
        }
    }

    private Map<String, LoadedFile> loadedAfter(FileLoad load) {
        if (options.replaces()) {
            return load.after();
        }
        Map<String, LoadedFile> current = base.map(StoredTable::loadedFiles).orElse(Map.of());
        if (options.mode() == WriteMode.APPEND) {
            return load.onTopOf(current).orElseThrow(this::conflict);
        }
        Map<String, LoadedFile> whole = new TreeMap<>(current);
        load.offered().forEach((name, checksum) -> whole.put(name, LoadedFile.of(checksum)));
        return whole;
    }

    /** The files are written, so they cannot follow a table whose types or partitions have changed since. */
    private void checkFilesFit() {
        StructType whole = layout.schema();
        boolean fit = Arrays.stream(rows.layout().schema().fields())
                .allMatch(field -> List.of(whole.fieldNames()).contains(field.name())
                        && whole.apply(field.name()).dataType().sameType(field.dataType()));
        if (!fit || (!bySpark() && !rows.layout().partitionBy().equals(layout.partitionBy()))) {
            throw conflict();
        }
    }

    private Provenance provenanceAfter() {
        Provenance after = (changesTable() ? before.editedBy(staging.id(), engine()) : before).withFiles(loaded);
        return build.map(record -> after.builtAs(record, rowsAfter())).orElse(after);
    }

    private OptionalLong rowsAfter() {
        if (base.isEmpty() || options.replaces()) {
            return OptionalLong.of(DataFile.rowsOf(added));
        }
        OptionalLong stored = base.get().rowCount();
        return stored.isEmpty() || (bySpark() && options.mode() == WriteMode.MERGE)
                ? OptionalLong.empty()
                : OptionalLong.of(stored.getAsLong() + DataFile.rowsOf(added) - DataFile.rowsOf(removed));
    }

    private Optional<Long> commitWithSpark(Provenance after) {
        // Delta fills the columns that the rows lack, which may be generated or have defaults.
        StructType givenColumns = new StructType(Arrays.stream(layout.schema().fields())
                .filter(field -> added.isEmpty()
                        || TableSchemas.indexOf(rows.columns(), field.name()).isPresent())
                .map(field -> Headers.field(field.name(), Headers.header(field), field.dataType()))
                .toArray(StructField[]::new));
        // Delta may commit this on a later version, so it must not carry forward a record that it did not make.
        boolean records = build.isPresent() || rows.load().isPresent();
        return new SparkCommit(lakehouse, base.orElseThrow())
                .write(
                        queries().conform(given(), givenColumns),
                        layout,
                        options,
                        staging.id(),
                        records ? Optional.of(after) : Optional.empty());
    }

    private Rows given() {
        return queries()
                .conform(new FileRows(lakehouse, rows.layout(), staging.located(rows.files())).rows(), layout.schema());
    }

    private Merge merge() {
        return new Merge(lakehouse, staging.table(), given(), rows.columns(), options.key());
    }

    private boolean bySpark() {
        return base.filter(StoredTable::needsSparkWriter).isPresent();
    }

    private RowQueries queries() {
        return new RowQueries(lakehouse.engines());
    }

    private LagoaException conflict() {
        return WriteFailures.conflict(staging.table());
    }
}
