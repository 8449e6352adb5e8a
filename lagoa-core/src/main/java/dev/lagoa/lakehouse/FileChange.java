package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.toSet;

import dev.lagoa.engine.rows.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the data files that a write adds to one version of its table, and those that it removes. */
final class FileChange {
    private final Lakehouse lakehouse;
    private final Staging staging;
    private final NewRows rows;
    private final TableLayout layout;
    private final RowQueries queries;

    /** The table's files afterwards: those with the rows that it keeps, and those with the new or merged ones. */
    private final List<DataFile> kept = new ArrayList<>();

    private List<DataFile> brought;
    private boolean updatesRows;

    FileChange(Lakehouse lakehouse, Staging staging, NewRows rows, TableLayout layout) {
        this.lakehouse = lakehouse;
        this.staging = staging;
        this.rows = rows;
        this.layout = layout;
        this.queries = new RowQueries(lakehouse.engines());
        this.brought = staging.located(rows.files());
    }

    List<DataFile> filesAfter() {
        return Stream.concat(kept.stream(), brought.stream()).toList();
    }

    boolean updatesRows() {
        return updatesRows;
    }

    /** Keeps the table's rows, less those that the batch replaces, with the columns that it asks for. */
    void keepRowsOf(StoredTable table) {
        Set<String> replaced = rows.batch().replaced().values().stream()
                .map(LoadedFile::checksum)
                .collect(toSet());
        for (DataFile file : table.dataFiles()) {
            kept.addAll(
                    Collections.disjoint(file.sources(), replaced)
                            ? List.of(file)
                            : new Rewrite(lakehouse, staging, table.layout()).without(replaced, List.of(file)));
        }
        if (rows.batch().retyping().isPresent() && !kept.isEmpty()) {
            Rows converted = new StoredRows(lakehouse, table, rows.batch().retyping()).of(kept);
            Set<String> sources = DataFile.sourcesOf(kept);
            kept.clear();
            kept.addAll(rewrite()
                    .write(queries.conform(converted, layout.withSourceColumn().schema()), sources));
        }
    }

    /** Rewrites only the files that hold one of the new keys. */
    void merge(Merge merge) {
        MergeOrder order = merge.order();
        List<DataFile> touched = kept.isEmpty() || order.replays()
                ? List.copyOf(kept)
                : merge.touched(new FileRows(lakehouse, layout, kept));
        if (touched.isEmpty()
                && rows.batch().parts().size() == 1
                && merge.key().cursor().isEmpty()) {
            return;
        }
        Rows stored = new FileRows(lakehouse, layout, touched).withSources();
        merge.check(stored);
        Set<String> sources = DataFile.sourcesOf(
                Stream.concat(touched.stream(), brought.stream()).toList());
        // To list every source would make each commit as long as the table's history.
        brought = rewrite()
                .write(
                        merge.appliedTo(stored),
                        sources.equals(Set.of(DataFile.NO_SOURCE)) ? sources : Set.of(DataFile.MANY_SOURCES));
        kept.removeAll(Set.copyOf(touched));
        updatesRows = !touched.isEmpty();
    }

    private Rewrite rewrite() {
        return new Rewrite(lakehouse, staging, layout);
    }
}
