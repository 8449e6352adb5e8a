package dev.lagoa.web.views;

import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.log.Commit;
import dev.lagoa.lakehouse.log.StoredTable;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.types.StructField;

/** What a table's log says of it; no data file is read. */
public record TableView(
        String name,
        long version,
        OptionalLong rows,
        long bytes,
        int files,
        Instant modified,
        List<Grid.Heading> columns,
        List<String> partitions,
        List<Commit> versions) {

    private static final int VERSIONS = 100;

    public static TableView of(Site site, String name) {
        Lakehouse lakehouse = site.lakehouse();
        StoredTable table = lakehouse.require(name);
        return new TableView(
                table.name(),
                table.version(),
                table.rowCount(),
                table.sizeInBytes(),
                table.fileCount(),
                table.modified(),
                Grid.Heading.of(table.schema()),
                table.partitionColumns(),
                lakehouse.require(name).log().history(VERSIONS));
    }

    static StructField column(StoredTable table, String name) {
        return Arrays.stream(table.schema().fields())
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow(() -> LagoaException.of("UNRESOLVED_COLUMN.ON_PAGE", table.name(), name));
    }
}
