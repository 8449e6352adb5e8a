package dev.lagoa.web.views;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.log.StoredTable;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.jspecify.annotations.Nullable;

/**
 * What one column holds, counted exactly over the whole table.
 *
 * @param ranges whether the bars are ranges in order, rather than the commonest values
 */
public record Profile(
        long rows,
        long nulls,
        @Nullable Long distinct,
        @Nullable String min,
        @Nullable String max,
        boolean ranges,
        List<Bar> bars) {
    /** One value, or those from {@code from} up to and not including {@code to}. */
    record Bar(String from, @Nullable String to, long count) {}

    private static final int COMMONEST = 5;

    public static Profile of(Site site, String tableName, String columnName) {
        Lakehouse lakehouse = site.lakehouse();
        StoredTable table = lakehouse.require(tableName);
        DataType type = TableView.column(table, columnName).dataType();
        Values values = new Values(lakehouse.scan(table), columnName, site.engines());
        if (!Preview.isOrdered(type)) {
            List<@Nullable Object> counts =
                    values.select("count(*), count(*) - count(@) FROM t").get(0);
            return new Profile(count(counts, 0), count(counts, 1), null, null, null, false, List.of());
        }
        // NaN and the infinities have no place on an axis.
        boolean floats = type instanceof DoubleType || type instanceof FloatType;
        String finite = floats ? "abs(@) < CAST('Infinity' AS DOUBLE)" : "@ IS NOT NULL";
        List<@Nullable Object> summary = values.select(
                        "count(*), count(*) - count(@), count(DISTINCT @), min(@), max(@),"
                                + " min(@) FILTER (WHERE %1$s), max(@) FILTER (WHERE %1$s) FROM t".formatted(finite))
                .get(0);
        List<Bins.Edge> edges = count(summary, 2) > COMMONEST ? Bins.edges(summary.get(5), summary.get(6)) : List.of();
        return new Profile(
                count(summary, 0),
                count(summary, 1),
                count(summary, 2),
                Grid.text(summary.get(3), type, ZoneOffset.UTC),
                Grid.text(summary.get(4), type, ZoneOffset.UTC),
                !edges.isEmpty(),
                edges.isEmpty() ? commonest(values, type) : histogram(values, finite, edges));
    }

    private static List<Bar> commonest(Values values, DataType type) {
        return values
                .select("@, count(*) FROM t WHERE @ IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT " + COMMONEST)
                .stream()
                .map(row -> new Bar(requireNonNull(Grid.text(row.get(0), type, ZoneOffset.UTC)), null, count(row, 1)))
                .toList();
    }

    private static List<Bar> histogram(Values values, String finite, List<Bins.Edge> edges) {
        int bins = edges.size() - 1;
        String bin = IntStream.range(0, bins - 1)
                .mapToObj(i -> "WHEN @ < " + edges.get(i + 1).sql() + " THEN " + i)
                .collect(joining(" ", "CASE WHEN FALSE THEN 0 ", " ELSE " + (bins - 1) + " END"));
        long[] counts = new long[bins];
        values.select(bin + ", count(*) FROM t WHERE " + finite + " GROUP BY 1")
                .forEach(row -> counts[(int) count(row, 0)] = count(row, 1));
        return IntStream.range(0, bins)
                .mapToObj(i -> new Bar(
                        edges.get(i).label(),
                        edges.get(i).alone() ? null : edges.get(i + 1).label(),
                        counts[i]))
                .toList();
    }

    private static long count(List<@Nullable Object> row, int position) {
        return ((Number) requireNonNull(row.get(position))).longValue();
    }

    /** One version's column, which a query calls {@code @}. */
    private record Values(Rows rows, String column, Engines engines) {
        List<List<@Nullable Object>> select(String rest) {
            return engines.collect(
                    engines.query("SELECT " + rest.replace("@", rows.column(column)), Map.of("t", rows)));
        }
    }
}
