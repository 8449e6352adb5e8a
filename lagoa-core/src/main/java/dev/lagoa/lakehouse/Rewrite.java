package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Rows;
import dev.lagoa.engine.duckdb.DuckSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes the rows of some data files again, together, keeping track of the source file that each row came from. */
record Rewrite(Lakehouse lakehouse, Staging staging, TableLayout layout) {
    private static final StructType FILE_SOURCES =
            new StructType().add("file", DataTypes.StringType).add("source", DataTypes.StringType);

    /** Marks a file that also has rows from no source file. */
    private static final String NO_SOURCE = "none";

    /** All the rows but those of the sources with these checksums. */
    List<DataFile> without(Set<String> dropped, List<DataFile> files) {
        Set<String> sources = new TreeSet<>();
        files.forEach(file -> sources.addAll(file.sources().isEmpty() ? Set.of(NO_SOURCE) : file.sources()));
        sources.removeAll(dropped);
        if (sources.isEmpty()) {
            return List.of();
        }
        if (files.stream().allMatch(file -> file.sources().isEmpty())) {
            return staging.write(together(new FileRows(lakehouse, layout, files).rows()), layout, Set.of());
        }
        return staging.write(together(withSources(files, dropped)), layout.withSourceColumn(), sources);
    }

    private Rows withSources(List<DataFile> files, Set<String> dropped) {
        TableLayout marked = layout.withSourceColumn();
        Rows stored = new FileRows(lakehouse, marked, files).withFileNames();
        List<List<@Nullable Object>> single = new ArrayList<>();
        for (DataFile file : files) {
            if (file.sources().size() == 1) {
                single.add(List.of(
                        DataFile.nameOf(file.location()),
                        file.sources().iterator().next()));
            }
        }
        String source = "coalesce(s.%s, f.c1, '%s')".formatted(stored.column(DataFile.SOURCE_COLUMN), NO_SOURCE);
        String sql = "SELECT %s, %s FROM s LEFT JOIN f ON f.c0 = s.%s%s"
                .formatted(
                        DuckSql.columns(layout.schema().size()).stream()
                                .map(column -> "s." + column)
                                .collect(joining(", ")),
                        source,
                        stored.column(FileRows.FILE_NAME),
                        dropped.isEmpty()
                                ? ""
                                : dropped.stream()
                                        .map(DuckSql::text)
                                        .collect(joining(", ", " WHERE " + source + " NOT IN (", ")")));
        return new RowQueries(lakehouse.engines())
                .select(sql, Map.of("s", stored, "f", new Rows.InMemory(FILE_SOURCES, single)), marked.schema());
    }

    /** Spark would otherwise write a file for each of its tasks. */
    private static Rows together(Rows rows) {
        return rows instanceof Rows.OnSpark spark
                ? new Rows.OnSpark(spark.frame().coalesce(1), spark.reason())
                : rows;
    }
}
