package dev.lagoa.export;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.rows.SparkValues;
import dev.lagoa.files.csv.CsvDialect;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes rows as exact CSV, for programs. Null is an empty cell, and empty text a quoted one. */
public final class CsvOutput {
    private CsvOutput() {}

    /** Writes the header and the rows, with times as they are in this zone, and gives the number of rows. */
    public static long write(StructType schema, Iterator<List<@Nullable Object>> rows, ZoneId zone, Writer out)
            throws IOException {
        return write(schema, rows, zone, text -> CsvDialect.needsQuotes(text) ? quoted(text) : text, out);
    }

    /** {@code cell} writes each name, and each value that is no number. */
    static long write(
            StructType schema,
            Iterator<List<@Nullable Object>> rows,
            ZoneId zone,
            UnaryOperator<String> cell,
            Writer out)
            throws IOException {
        StructField[] fields = schema.fields();
        out.write(Arrays.stream(schema.fieldNames()).map(cell).collect(joining(",", "", "\n")));
        long count = 0;
        for (; rows.hasNext(); count++) {
            List<@Nullable Object> row = rows.next();
            for (int i = 0; i < fields.length; i++) {
                if (row.get(i) != null) {
                    String text = SparkValues.text(row.get(i), fields[i].dataType(), zone);
                    out.write(fields[i].dataType() instanceof NumericType ? text : cell.apply(text));
                }
                out.write(i + 1 < fields.length ? ',' : '\n');
            }
        }
        return count;
    }

    static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
