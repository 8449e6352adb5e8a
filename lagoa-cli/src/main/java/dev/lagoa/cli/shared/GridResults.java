package dev.lagoa.cli.shared;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.rows.SparkValues;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.translate.LookupTranslator;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Prints rows as the grid of Spark's {@code show()}, with every row and no value cut short. */
final class GridResults {
    /** Column widths come from this many rows, so that a larger result streams. */
    private static final int MEASURED_ROWS = 10_000;

    private static final int LEAST_WIDTH = 3;
    private static final char FIRST_FULL_WIDTH = 0x1100;
    private static final LookupTranslator CONTROLS = new LookupTranslator(Map.of(
            "\n", "\\n", "\r", "\\r", "\t", "\\t", "\f", "\\f", "\b", "\\b", "\u000B", "\\v", "\u0007", "\\a", "\u001B",
            "\\e"));
    private static final Pattern FULL_WIDTH = Pattern.compile(
            "[\\u1100-\\u115F\\u2E80-\\uA4CF\\uAC00-\\uD7A3\\uF900-\\uFAFF\\uFE10-\\uFE19\\uFE30-\\uFE6F\\uFF00-\\uFF60\\uFFE0-\\uFFE6]");

    private GridResults() {}

    static long print(StructType schema, Iterator<List<@Nullable Object>> rows, ZoneId zone, PrintWriter out) {
        List<String> header =
                Arrays.stream(schema.fieldNames()).map(CONTROLS::translate).toList();
        List<List<String>> measured = new ArrayList<>();
        while (measured.size() < MEASURED_ROWS && rows.hasNext()) {
            measured.add(cells(rows.next(), schema, zone));
        }
        int[] widths = new int[header.size()];
        Arrays.setAll(
                widths,
                i -> Stream.concat(Stream.of(header), measured.stream())
                        .mapToInt(cells -> width(cells.get(i)))
                        .reduce(LEAST_WIDTH, Math::max));
        String rule = Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("+", "+", "+\n"));
        out.print(rule + line(header, widths) + rule);
        measured.forEach(cells -> out.print(line(cells, widths)));
        long count = measured.size();
        for (; rows.hasNext(); count++) {
            out.print(line(cells(rows.next(), schema, zone), widths));
        }
        out.print(rule);
        return count;
    }

    private static List<String> cells(List<@Nullable Object> row, StructType schema, ZoneId zone) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> CONTROLS.translate(SparkValues.text(row.get(i), schema.fields()[i].dataType(), zone)))
                .toList();
    }

    private static String line(List<String> cells, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(i -> " ".repeat(Math.max(0, widths[i] - width(cells.get(i)))) + cells.get(i))
                .collect(joining("|", "|", "|\n"));
    }

    private static int width(String text) {
        int width = text.length();
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= FIRST_FULL_WIDTH
                    && FULL_WIDTH.matcher(text).region(i, i + 1).matches()) {
                width++;
            }
        }
        return width;
    }
}
