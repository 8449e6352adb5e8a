package dev.lagoa.web.views;

import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Commit;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.StoredTable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** What a table's log says of it; no data file is read. */
public record TableView(
        String name,
        long version,
        @Nullable Long rows,
        long bytes,
        int files,
        String modified,
        List<Grid.Heading> columns,
        List<String> partitions,
        List<Version> versions) {
    record Version(
            long version,
            String time,
            String operation,
            @Nullable Long rows,
            String writer) {}

    private static final int VERSIONS = 100;

    public static TableView of(Site site, String name) {
        Lakehouse lakehouse = site.lakehouse();
        StoredTable table = lakehouse.require(name);
        return new TableView(
                table.name(),
                table.version(),
                table.rowCount().isPresent() ? table.rowCount().getAsLong() : null,
                table.sizeInBytes(),
                table.fileCount(),
                table.modified().toString(),
                Grid.Heading.of(table.schema()),
                table.partitionColumns(),
                lakehouse.history(name, VERSIONS).stream()
                        .map(TableView::version)
                        .toList());
    }

    static StructField column(StoredTable table, String name) {
        return Arrays.stream(table.schema().fields())
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new LagoaException(
                        "UNRESOLVED_COLUMN",
                        "Table '%s' has no column '%s'. Reload the page.".formatted(table.name(), name)));
    }

    private static Version version(Commit commit) {
        return new Version(
                commit.version(),
                commit.time().toString(),
                commit.operation(),
                commit.rows().isPresent() ? commit.rows().getAsLong() : null,
                commit.writer());
    }
}
