package dev.lagoa.lakehouse.write;

import dev.lagoa.engine.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Which file's row wins in a merge. A row whose source has no place here loses to any that has one.
 *
 * @param places by the id of each source file, stored or new
 * @param columns for each new file, the names of its columns in lower case
 * @param replayed the sources whose stored rows are dropped, since the new rows give them again
 */
public record MergeOrder(Map<String, Place> places, Map<String, Set<String>> columns, Set<String> replayed) {
    static final MergeOrder NONE = new MergeOrder(Map.of(), Map.of(), Set.of());

    /** A file has an order only among those of its series, and none against one of the same rank. */
    public record Place(String name, int series, int rank) {}

    private static final StructType PLACES = new StructType()
            .add("source", DataTypes.StringType)
            .add("series", DataTypes.IntegerType)
            .add("rank", DataTypes.IntegerType);

    boolean replays() {
        return !replayed.isEmpty();
    }

    /** Whether some two files have no order between them. */
    boolean hasTies() {
        return places.values().stream().map(Place::series).distinct().count() > 1
                || places.values().stream().map(Place::rank).distinct().count() < places.size();
    }

    /** Each source, with its series and rank. */
    Rows rows() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        places.forEach((source, place) -> rows.add(List.of(source, place.series(), place.rank())));
        return new Rows.InMemory(PLACES, rows);
    }
}
