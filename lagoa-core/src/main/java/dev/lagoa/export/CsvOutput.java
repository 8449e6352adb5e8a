package dev.lagoa.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.rows.RowBatch;
import dev.lagoa.engine.rows.Utf8Buffer;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.output.WriterOutputStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Writes rows as CSV. Null is an empty cell, and empty text a quoted one. */
public final class CsvOutput {
    private CsvOutput() {}

    /** Writes exact CSV for programs, with times as they are in this zone, and gives the number of rows. */
    public static long write(StructType schema, RowBatch.Cursor rows, ZoneId zone, Writer out) throws IOException {
        OutputStream decoded = WriterOutputStream.builder()
                .setWriter(out)
                .setCharset(UTF_8)
                .setWriteImmediately(true)
                .get();
        return write(schema, rows, zone, text -> CsvDialect.needsQuotes(text) ? quoted(text) : text, decoded);
    }

    /** Writes a file whose text stays text in a spreadsheet. One that needs no {@link FormulaGuard} is plain CSV. */
    static long writeGuarded(StructType schema, RowBatch.Cursor rows, ZoneId zone, Path file) throws IOException {
        AtomicBoolean guarded = new AtomicBoolean();
        UnaryOperator<String> cell = text -> {
            String safe = FormulaGuard.add(text);
            if (safe.length() > text.length()) {
                guarded.set(true);
            }
            return FormulaGuard.needsQuotes(safe) ? quoted(safe) : safe;
        };
        long count;
        try (OutputStream out = Files.newOutputStream(file)) {
            count = write(schema, rows, zone, cell, out);
        }
        String first = schema.isEmpty() ? "" : schema.fieldNames()[0];
        if (guarded.get() && cell.apply(first).equals(first)) {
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

    /** {@code cell} formats each name, and each value that is neither a number nor plain. */
    private static long write(
            StructType schema, RowBatch.Cursor rows, ZoneId zone, UnaryOperator<String> cell, OutputStream out)
            throws IOException {
        DataType[] types = Stream.of(schema.fields()).map(StructField::dataType).toArray(DataType[]::new);
        String head = Stream.of(schema.fieldNames()).map(cell).collect(joining(",", "", "\n"));
        return BatchWriter.write(
                head,
                rows,
                (batch, text) -> {
                    for (int row = 0; row < batch.size(); row++) {
                        appendRow(batch, row, types, zone, cell, text);
                    }
                },
                out);
    }

    private static void appendRow(
            RowBatch batch, int row, DataType[] types, ZoneId zone, UnaryOperator<String> cell, Utf8Buffer text) {
        for (int i = 0; i < types.length; i++) {
            if (!batch.isNull(row, i)) {
                int start = text.size();
                batch.appendText(row, i, types[i], zone, text);
                if (!(types[i] instanceof NumericType) && !FormulaGuard.isPlain(text.array(), start, text.size())) {
                    text.append(cell.apply(text.cut(start)));
                }
            }
            text.append(i + 1 < types.length ? ',' : '\n');
        }
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
