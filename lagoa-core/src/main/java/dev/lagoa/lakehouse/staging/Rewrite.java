package dev.lagoa.lakehouse.staging;

import com.google.common.collect.Sets;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.TableLayout;
import dev.lagoa.lakehouse.scan.FileRows;
import dev.lagoa.lakehouse.scan.RowMatch;
import java.util.List;
import java.util.Set;

/** Writes the rows of some data files again, together, keeping track of the source file that each row came from. */
public record Rewrite(Staging staging, TableLayout layout) {
    /** All the rows but those of these sources. */
    public List<DataFile> without(Set<String> dropped, List<DataFile> files) {
        Set<String> sources = Sets.difference(DataFile.sourcesOf(files), dropped);
        if (sources.isEmpty()) {
            return List.of();
        }
        Rows rows = new FileRows(staging.catalog(), layout, files).withSources();
        if (!dropped.isEmpty()) {
            String kept = rows.column(DataFile.SOURCE_COLUMN) + " NOT IN " + RowMatch.listOf(dropped);
            rows = staging.catalog().queries().where(rows, kept);
        }
        return write(rows.coalesced(), sources);
    }

    /** Writes rows that have the layout's columns and then their source, which is one of these. */
    public List<DataFile> write(Rows rows, Set<String> sources) {
        // A file with one source names it, and its rows need not.
        return sources.size() == 1 && !sources.contains(DataFile.MANY_SOURCES)
                ? staging.write(
                        staging.catalog().queries().withoutLastColumn(rows),
                        layout,
                        Set.copyOf(Sets.difference(sources, Set.of(DataFile.NO_SOURCE))))
                : staging.write(rows, layout.withSourceColumn(), Set.copyOf(sources));
    }
}
