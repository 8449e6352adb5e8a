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
import org.apache.spark.sql.types.StructType;

/** A table's rows as a write finds them, with the columns that its {@link Retyping} gives them. */
public record StoredRows(TableCatalog lakehouse, StoredTable table, Optional<Retyping> retyping) {
    /** The source of a row that came from no known file or batch. */
    public static final String NO_SOURCE = DataFile.NO_SOURCE;

    public StoredRows(TableCatalog lakehouse, StoredTable table) {
        this(lakehouse, table, Optional.empty());
    }

    /** Every row, each followed by its source. */
    public Rows withSources() {
        return table.needsSparkWriter()
                ? lakehouse.queries().withSource(lakehouse.scan(table), NO_SOURCE)
                : of(table.dataFiles());
    }

    public Rows all() {
        return lakehouse.queries().withoutLastColumn(withSources());
    }

    /** The rows that one file or batch brought, if they can still be told from the others. */
    public Optional<Rows> from(LoadedFile source) {
        return holdsWhole(List.of(source))
                ? Optional.of(lakehouse
                        .queries()
                        .withoutLastColumn(matching(filesOf(Set.of(source.checksum())), Set.of(source.checksum()))))
                : Optional.empty();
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
                : new StoredRows(lakehouse, table).count(files, ids);
        return found == sources.stream().mapToLong(LoadedFile::rows).sum();
    }

    public boolean hasRowsFrom(String source) {
        return !filesOf(Set.of(source)).isEmpty();
    }

    /** Whether any row is from a source that is not among these. */
    public boolean hasRowsBeyond(Predicate<String> sources) {
        Rows rows = withSources();
        Rows distinct = lakehouse
                .queries()
                .select(
                        "SELECT DISTINCT " + rows.column(DataFile.SOURCE_COLUMN) + " FROM t",
                        Map.of("t", rows),
                        new StructType().add("source", DataTypes.StringType));
        return lakehouse.engines().collect(distinct).stream()
                .anyMatch(row -> !sources.test(String.valueOf(row.get(0))));
    }

    public long count() {
        return table.rowCount().orElseGet(() -> lakehouse.queries().count(lakehouse.scan(table)));
    }

    /** The rows of some of the table's files, or of files written like them, each followed by its source. */
    public Rows of(List<DataFile> files) {
        Rows rows = new FileRows(lakehouse, table.layout(), files).withSources();
        return retyping.map(change -> change.apply(rows, lakehouse.queries())).orElse(rows);
    }

    private long count(List<DataFile> files, Set<String> ids) {
        return lakehouse.queries().count(matching(files, ids));
    }

    private Rows matching(List<DataFile> files, Set<String> ids) {
        Rows rows = of(files);
        return lakehouse
                .queries()
                .select(
                        "SELECT * FROM t WHERE %s IN %s"
                                .formatted(rows.column(DataFile.SOURCE_COLUMN), RowMatch.listOf(ids)),
                        Map.of("t", rows),
                        rows.schema());
    }

    private List<DataFile> filesOf(Set<String> ids) {
        return table.dataFiles().stream()
                .filter(file -> !Collections.disjoint(file.sources(), ids))
                .toList();
    }
}
