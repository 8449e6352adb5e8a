package dev.lagoa.lakehouse.scan;

import static java.util.stream.Collectors.toSet;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.LoadedFile;
import dev.lagoa.lakehouse.log.StoredTable;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.types.DataTypes;

/** A table's rows as a write finds them, with the columns that its {@link Retyping} gives them. */
public record StoredRows(TableCatalog catalog, StoredTable table, Optional<Retyping> retyping) {

    public StoredRows(TableCatalog catalog, StoredTable table) {
        this(catalog, table, Optional.empty());
    }

    /** Every row, each followed by its source. */
    public Rows withSources() {
        return table.needsSparkWriter()
                ? catalog.queries().withSource(catalog.scan(table), DataFile.NO_SOURCE)
                : of(table.dataFiles());
    }

    public Rows all() {
        return catalog.queries().withoutLastColumn(withSources());
    }

    /** The rows that one file or batch brought, if they can still be told from the others. */
    public Optional<Rows> from(LoadedFile source) {
        if (!holdsWhole(List.of(source))) {
            return Optional.empty();
        }
        return Optional.of(catalog.queries().withoutLastColumn(matching(Set.of(source.checksum()))));
    }

    /** Whether every row of these sources is still known as theirs. Another program's rewrite loses that. */
    public boolean holdsWhole(Collection<LoadedFile> sources) {
        if (table.needsSparkWriter() || sources.stream().anyMatch(source -> source.rows() < 0)) {
            return false;
        }
        Set<String> ids = sources.stream().map(LoadedFile::checksum).collect(toSet());
        List<DataFile> files = filesOf(ids);
        long found = files.stream().allMatch(file -> ids.containsAll(file.sources()))
                ? DataFile.rowsOf(files)
                : catalog.queries().count(new StoredRows(catalog, table).matching(ids));
        return found == sources.stream().mapToLong(LoadedFile::rows).sum();
    }

    public boolean hasRowsFrom(String source) {
        return !filesOf(Set.of(source)).isEmpty();
    }

    /** Whether any row is from a source that is not among these. */
    public boolean hasRowsBeyond(Predicate<String> sources) {
        Rows rows = withSources();
        String sql = "SELECT DISTINCT " + rows.column(DataFile.SOURCE_COLUMN) + " FROM t";
        return catalog.queries().values(sql, Map.of("t", rows), DataTypes.StringType).stream()
                .anyMatch(source -> !sources.test(String.valueOf(source)));
    }

    public long count() {
        return table.rowCount().orElseGet(() -> catalog.queries().count(catalog.scan(table)));
    }

    /** The rows of some of the table's files, or of files written like them, each followed by its source. */
    public Rows of(List<DataFile> files) {
        Rows rows = new FileRows(catalog, table.layout(), files).withSources();
        return retyping.map(change -> change.apply(rows, catalog.queries())).orElse(rows);
    }

    private Rows matching(Set<String> ids) {
        Rows rows = of(filesOf(ids));
        return catalog.queries().where(rows, rows.column(DataFile.SOURCE_COLUMN) + " IN " + RowMatch.listOf(ids));
    }

    private List<DataFile> filesOf(Set<String> ids) {
        return table.dataFiles().stream()
                .filter(file -> !Collections.disjoint(file.sources(), ids))
                .toList();
    }
}
