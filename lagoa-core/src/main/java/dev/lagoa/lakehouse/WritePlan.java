package dev.lagoa.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.lagoa.engine.rows.Headers;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What staged rows do to one version of their table: the files that come and go, and what the commit records. */
final class WritePlan {
    private final Lakehouse lakehouse;
    private final Staging staging;
    private final NewRows rows;
    private final WriteOptions options;
    private final Optional<StoredTable> base;
    private final String stamp;
    private final TableLayout layout;
    private final FileChange files;
    private final List<DataFile> added;
    private final List<DataFile> removed;
    private final LedgerChange ledger;

    /** @param stamp names the rows that the table has if this plan is committed */
    WritePlan(
            Lakehouse lakehouse,
            Staging staging,
            NewRows rows,
            WriteOptions options,
            Optional<StoredTable> base,
            String stamp) {
        this.lakehouse = lakehouse;
        this.staging = staging;
        this.rows = rows;
        this.options = options;
        this.base = base;
        this.stamp = stamp;
        if (options.expectedVersion().orElse(baseVersion()) != baseVersion()) {
            throw WriteFailures.conflict(staging.table());
        }
        this.layout = TableLayout.after(staging.table(), base, rows.batch(), options);
        this.ledger = LedgerChange.of(staging.table(), base, rows.batch().load(), options, stamp);
        checkFilesFit();
        this.files = new FileChange(lakehouse, staging, rows, layout);
        keptTable().ifPresent(this::checkReplaceable);
        if (!bySpark()) {
            keptTable().ifPresent(files::keepRowsOf);
            merge().ifPresent(files::merge);
        } else {
            merge().ifPresent(merge -> merge.check(storedForSpark()));
        }
        Set<DataFile> before = Set.copyOf(base.map(StoredTable::dataFiles).orElse(List.of()));
        Set<DataFile> after = Set.copyOf(files.filesAfter());
        this.added = files.filesAfter().stream()
                .filter(file -> !before.contains(file))
                .toList();
        this.removed = bySpark() ? List.of() : List.copyOf(Sets.difference(before, after));
    }

    Optional<StoredTable> base() {
        return base;
    }

    long baseVersion() {
        return base.map(StoredTable::version).orElse(-1L);
    }

    String engine() {
        return bySpark() ? "spark" : staging.engine();
    }

    boolean bySpark() {
        return base.filter(StoredTable::needsSparkWriter).isPresent();
    }

    boolean changesTable() {
        return keptTable().isEmpty()
                || !added.isEmpty()
                || !removed.isEmpty()
                || !base.orElseThrow().layout().equals(layout);
    }

    /** Every row that the table would have. */
    Rows tableAfter() {
        if (!bySpark()) {
            return new FileRows(lakehouse, layout, staging.located(files.filesAfter())).rows();
        }
        Rows stored = storedForSpark();
        return queries()
                .withoutLastColumn(merge().map(merge -> merge.appliedTo(stored))
                        .orElseGet(() -> queries().union(stored, given())));
    }

    /** The same rows, for Spark to read from their files. */
    Dataset<Row> frameAfter() {
        return bySpark()
                ? lakehouse.engines().frame(tableAfter())
                : new FileRows(lakehouse, layout, staging.located(files.filesAfter())).frame();
    }

    Provenance provenanceAfter(Optional<JsonNode> build) {
        Provenance before = ledger.provenanceBefore();
        Provenance after =
                ledger.recordedIn(changesTable() ? before.editedBy(stamp, engine(), revisionsAfter()) : before);
        return build.map(record -> after.builtAs(record, rowsAfter())).orElse(after);
    }

    /** The commit to make; empty if there is nothing to change or to record. */
    Optional<TableChange> change(Optional<JsonNode> build) {
        Provenance after = provenanceAfter(build);
        if (!changesTable()
                && after.json()
                        .toString()
                        .equals(ledger.provenanceBefore().json().toString())) {
            return Optional.empty();
        }
        TableChange.Operation operation = changesTable()
                ? TableChange.Operation.write(options, DataFile.rowsOf(rows.files()))
                : TableChange.Operation.RECORD;
        return Optional.of(new TableChange(operation, layout, added, removed, after));
    }

    /** Puts all that the commit names where it will be looked for. */
    void place() {
        WriteFailures.explained(lakehouse, staging.table(), () -> {
            staging.place(bySpark() ? List.of() : added);
            ledger.save(new CommitLog(lakehouse.storage(), staging.tableLocation()));
            return this;
        });
    }

    /** Gives the table's version afterwards, or nothing if another writer came first. */
    Optional<Long> commit(Optional<JsonNode> build) {
        Optional<TableChange> change = change(build);
        if (change.isEmpty()) {
            return Optional.of(baseVersion());
        }
        place();
        // Delta may commit on a later version, so it must not carry forward a record that this write did not make.
        boolean records = build.isPresent() || rows.batch().load().isPresent();
        return bySpark()
                ? commitWithSpark(Optional.of(change.get().provenance()).filter(unused -> records))
                : new Committer(lakehouse, staging).commit(base, change.get());
    }

    private Optional<StoredTable> keptTable() {
        return base.filter(unused -> !options.replaces());
    }

    /** A source's earlier rows are taken out every one, or not at all. */
    private void checkReplaceable(StoredTable table) {
        Map<String, LoadedFile> replaced = rows.batch().replaced();
        if (!replaced.isEmpty() && !new StoredRows(lakehouse, table).holdsWhole(replaced.values())) {
            throw new LagoaException(
                    "CANNOT_REPLACE_FILE",
                    ("%s changed after it was loaded, and its earlier rows can no longer be told from the others in"
                                    + " table '%s'. Load all the files anew, with 'build --full-refresh' or 'load --mode"
                                    + " replace'; or, if its rows are new ones, give the file a new name.")
                            .formatted(String.join(", ", replaced.keySet()), table.name()));
        }
    }

    /** The files are written, so they cannot follow a table whose types or partitions have changed since. */
    private void checkFilesFit() {
        StructType whole = layout.schema();
        Set<String> names = Set.of(whole.fieldNames());
        boolean fit = Arrays.stream(rows.layout().schema().fields())
                .allMatch(field -> names.contains(field.name())
                        && whole.apply(field.name()).dataType().sameType(field.dataType()));
        if (!fit || (!bySpark() && !rows.layout().partitionBy().equals(layout.partitionBy()))) {
            throw WriteFailures.conflict(staging.table());
        }
    }

    private Revisions revisionsAfter() {
        Revisions before = ledger.provenanceBefore().revisions();
        if (keptTable().isPresent()) {
            boolean updates = files.updatesRows() || (bySpark() && options.mode() == WriteMode.MERGE);
            Revisions updated = updates ? before.updatedBy(stamp) : before;
            return rows.batch().replaced().isEmpty() ? updated : updated.correctedBy(stamp);
        }
        Optional<FileLoad> load =
                rows.batch().load().filter(unused -> !ledger.provenanceBefore().edited());
        if (options.mode() == WriteMode.REPLACE
                && load.filter(FileLoad::keepsEveryContent).isPresent()) {
            return before;
        }
        if (options.mode() != WriteMode.MERGE
                && load.filter(FileLoad::keepsEveryFile).isPresent()) {
            return before.correctedBy(stamp);
        }
        return base.isEmpty() || options.mode() == WriteMode.REPLACE
                ? before.overwrittenBy(stamp)
                : before.updatedBy(stamp);
    }

    private OptionalLong rowsAfter() {
        if (bySpark() && options.mode() == WriteMode.MERGE) {
            return OptionalLong.empty();
        }
        OptionalLong stored = keptTable().map(StoredTable::rowCount).orElse(OptionalLong.of(0));
        long dropped = keptTable().isPresent() ? DataFile.rowsOf(removed) : 0;
        return stored.isEmpty() ? stored : OptionalLong.of(stored.getAsLong() + DataFile.rowsOf(added) - dropped);
    }

    private Optional<Long> commitWithSpark(Optional<Provenance> after) {
        // Delta fills the columns that the rows lack, which may be generated or have defaults.
        StructType givenColumns = new StructType(Arrays.stream(layout.schema().fields())
                .filter(field -> added.isEmpty()
                        || TableSchemas.indexOf(givenColumns(), field.name()).isPresent())
                .map(field -> Headers.field(field.name(), Headers.header(field), field.dataType()))
                .toArray(StructField[]::new));
        Rows written = merge().map(merge -> merge.merged(storedForSpark())).orElseGet(this::given);
        return new SparkCommit(lakehouse, base.orElseThrow())
                .write(queries().conform(written, givenColumns), layout, options, staging.id(), after);
    }

    private Rows storedForSpark() {
        StructType columns = layout.withSourceColumn().schema();
        return keptTable()
                .map(table -> queries().conform(new StoredRows(lakehouse, table).withSources(), columns))
                .orElseGet(() -> new Rows.InMemory(columns, List.of()));
    }

    private Rows given() {
        Rows staged = new FileRows(lakehouse, rows.layout(), staging.located(rows.files())).withSources();
        return queries().conform(staged, layout.withSourceColumn().schema());
    }

    private StructType givenColumns() {
        return TableSchemas.storable(staging.table(), rows.batch().columns());
    }

    private Optional<Merge> merge() {
        if (options.mode() != WriteMode.MERGE
                || (rows.files().isEmpty() && !rows.batch().order().replays())) {
            return Optional.empty();
        }
        MergeKey key = MergeKey.of(staging.table(), options, givenColumns(), layout.schema());
        return Optional.of(
                new Merge(queries(), key, given(), givenColumns(), rows.batch().order()));
    }

    private RowQueries queries() {
        return new RowQueries(lakehouse.engines());
    }
}
