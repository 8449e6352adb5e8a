package dev.lagoa.lakehouse.scan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.lagoa.lakehouse.log.CommitLog;
import dev.lagoa.lakehouse.log.StoredTable;
import java.util.Optional;

/** The tables that queries have opened. Each stays open until its log has another commit. */
final class OpenTables {
    private static final int KEPT = 100;

    /** A version's number alone would also match a table that was dropped and made again. */
    private record Version(String location, long number, String write) {}

    private final Cache<Version, StoredTable> open =
            CacheBuilder.newBuilder().maximumSize(KEPT).concurrencyLevel(1).build();

    Optional<StoredTable> find(TableCatalog lakehouse, String name) {
        CommitLog log = lakehouse.logOf(lakehouse.spellingOf(name));
        Optional<Version> latest = log.latest()
                .flatMap(number -> log.writeOf(number)
                        .filter(write -> !write.isEmpty())
                        .map(write -> new Version(log.tableLocation(), number, write)));
        return latest.map(open::getIfPresent).or(() -> {
            Optional<StoredTable> found = lakehouse.find(name);
            found.ifPresent(table -> latest.filter(version -> version.number() == table.version())
                    .ifPresent(version -> open.put(version, table)));
            return found;
        });
    }
}
