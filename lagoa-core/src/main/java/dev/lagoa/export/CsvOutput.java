package dev.lagoa.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.rows.SparkValues;
import dev.lagoa.files.csv.CsvDialect;
import dev.lagoa.files.csv.FormulaGuard;
import dev.lagoa.util.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.mutable.MutableBoolean;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV. Null is an empty cell, and empty text a quoted one. */
public final class CsvOutput {
    private CsvOutput() {}

    /** Writes exact CSV for programs, with times as they are in this zone, and gives the number of rows. */
    public static long write(StructType schema, Iterator<List<@Nullable Object>> rows, ZoneId zone, Writer out)
            throws IOException {
        return write(schema, rows, zone, text -> CsvDialect.needsQuotes(text) ? quoted(text) : text, out);
    }

    /** Writes a file whose text stays text in a spreadsheet. One that needs no {@link FormulaGuard} is plain CSV. */
    static long writeGuarded(StructType schema, Iterator<List<@Nullable Object>> rows, ZoneId zone, Path file)
            throws IOException {
        MutableBoolean guarded = new MutableBoolean();
        UnaryOperator<String> cell = text -> {
            String safe = FormulaGuard.add(text);
            guarded.setValue(guarded.isTrue() || safe.length() > text.length());
            return FormulaGuard.needsQuotes(safe) ? quoted(safe) : safe;
        };
        long count;
        try (Writer out = Files.newBufferedWriter(file)) {
            count = write(schema, rows, zone, cell, out);
        }
        String first = schema.isEmpty() ? "" : schema.fieldNames()[0];
        if (guarded.isTrue() && cell.apply(first).equals(first)) {
            AtomicFile.replace(file, marked -> copyWithMark(first, file, marked));
        }
        return count;
    }

    /** A guarded file is marked by quotes around its first name. That is known only after the last row, hence the copy. */
    private static long copyWithMark(String name, Path file, Path marked) throws IOException {
        try (InputStream in = Files.newInputStream(file);
                OutputStream out = Files.newOutputStream(marked)) {
            in.skipNBytes(name.getBytes(UTF_8).length);
            out.write(quoted(name).getBytes(UTF_8));
            return in.transferTo(out);
        }
    }

    /** {@code cell} formats each name, and each value that is not a number. */
    private static long write(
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

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
