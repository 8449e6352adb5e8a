package dev.lagoa.lakehouse.staging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.log.TableLayout;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DateType;
import org.jspecify.annotations.Nullable;

/**
 * Carries partition values through an engine's partitioned write. Each goes as hexadecimal in a column of its own, so
 * neither engine's way of naming folders, nor a file system that ignores case, can change or mix them.
 */
record Partitions(String table, TableLayout layout) {
    private static final Escaper FOLDER_NAME = new PercentEscaper("-_", false);
    private static final String NULL = "n";

    List<String> carriers() {
        return IntStream.range(0, layout.partitionBy().size())
                .mapToObj(i -> "lagoa_partition_" + i)
                .toList();
    }

    /** The carriers' values, as SQL of both dialects over columns named by position. */
    List<String> carrierValues() {
        return layout.partitionBy().stream()
                .map(name -> DuckSql.column(layout.schema().fieldIndex(name)))
                .map(column -> "coalesce('x' || hex(CAST(" + column + " AS STRING)), '" + NULL + "')")
                .toList();
    }

    /** The values of a file, from the folders that the engine put it in. */
    Map<String, @Nullable String> valuesOf(String location) {
        List<String> segments = List.of(location.split("/", -1));
        int first = segments.size() - 1 - layout.partitionBy().size();
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (String column : layout.partitionBy()) {
            String segment = segments.get(first + values.size());
            String carried = segment.substring(segment.indexOf('=') + 1);
            values.put(
                    column,
                    carried.equals(NULL)
                            ? null
                            : checked(column, new String(HexFormat.of().parseHex(carried.substring(1)), UTF_8)));
        }
        return values;
    }

    /** The folders of a file with these values, each with its closing slash. */
    static String folders(Map<String, @Nullable String> values) {
        return values.entrySet().stream()
                .map(entry -> FOLDER_NAME.escape(entry.getKey()) + "="
                        + (entry.getValue() == null
                                ? "__HIVE_DEFAULT_PARTITION__"
                                : FOLDER_NAME.escape(entry.getValue()))
                        + "/")
                .collect(joining());
    }

    private String checked(String column, String value) {
        boolean date = layout.schema().apply(column).dataType() instanceof DateType;
        if (value.isEmpty() || (date && !value.matches("(?!0000)\\d{4}-\\d\\d-\\d\\d"))) {
            throw LagoaException.of("INVALID_PARTITION.VALUE", column, table, value);
        }
        return value;
    }
}
