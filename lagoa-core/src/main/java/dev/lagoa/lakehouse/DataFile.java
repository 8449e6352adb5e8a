package dev.lagoa.lakehouse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.util.VectorUtils;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file that is, or is ready to be, part of a table.
 *
 * @param path how the log names it: a URI, relative to the table's folder
 * @param location where it is now
 * @param statistics Delta's JSON of the row count and each column's range and nulls
 * @param sources the checksums of the source files whose rows it holds
 */
record DataFile(
        String path,
        String location,
        long size,
        long rows,
        Optional<String> statistics,
        Map<String, @Nullable String> partition,
        Set<String> sources) {

    static final String SOURCES_TAG = "lagoa.sources";

    /** In a file that joins several sources, each row's own. The table's schema leaves it out, so no reader sees it. */
    static final String SOURCE_COLUMN = "_lagoa_source";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PREFIX = "lagoa-";
    private static final int ID_LENGTH = new UUID(0, 0).toString().length();

    static DataFile of(StoredTable table, AddFile file) {
        Optional<String> sources = file.getTags()
                .map(tags -> VectorUtils.<String, String>toJavaMap(tags).get(SOURCES_TAG));
        return new DataFile(
                file.getPath(),
                table.locationOf(file),
                file.getSize(),
                file.getNumRecords().orElse(0L),
                file.getStatsJson(),
                VectorUtils.toJavaMap(file.getPartitionValues()),
                sources.map(text -> Set.copyOf(List.of(text.split(",", -1)))).orElse(Set.of()));
    }

    static String name(String writeId, int number) {
        return PREFIX + writeId + "-" + (100_000 + number) + ".parquet";
    }

    static boolean isLagoas(String path) {
        return writeOf(path).isPresent();
    }

    /** The id of the write that made a file, if Lagoa made it. */
    static Optional<String> writeOf(String path) {
        String name = nameOf(path);
        return name.startsWith(PREFIX) && name.length() > PREFIX.length() + ID_LENGTH
                ? Optional.of(name.substring(PREFIX.length(), PREFIX.length() + ID_LENGTH))
                : Optional.empty();
    }

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    static long rowsOf(List<DataFile> files) {
        return files.stream().mapToLong(DataFile::rows).sum();
    }

    /** Whether its statistics show that it has all these columns. They never show a nested one. */
    boolean has(List<String> columns) {
        try {
            JsonNode counted = JSON.readTree(statistics.orElse("{}")).path("nullCount");
            return columns.stream().allMatch(column -> counted.path(column).isNumber());
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    DataFile at(String newLocation) {
        return new DataFile(path, newLocation, size, rows, statistics, partition, sources);
    }
}
