package dev.lagoa.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagoa.files.csv.FormulaGuard;
import dev.lagoa.util.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes a CSV file whose text stays text in a spreadsheet. One that needed no {@link FormulaGuard} is plain CSV. */
final class GuardedCsvOutput {
    private boolean guarded;

    private GuardedCsvOutput() {}

    static long write(StructType schema, Iterator<List<@Nullable Object>> rows, ZoneId zone, Path file)
            throws IOException {
        GuardedCsvOutput output = new GuardedCsvOutput();
        long count;
        try (Writer out = Files.newBufferedWriter(file)) {
            count = CsvOutput.write(schema, rows, zone, output::cell, out);
        }
        if (output.guarded) {
            String firstName = schema.fieldNames()[0];
            if (output.cell(firstName).equals(firstName)) {
                AtomicFiles.replace(file, marked -> copyWithMark(firstName, file, marked));
            }
        }
        return count;
    }

    private String cell(String text) {
        String safe = FormulaGuard.add(text);
        guarded |= safe.length() > text.length();
        return FormulaGuard.needsQuotes(safe) ? CsvOutput.quoted(safe) : safe;
    }

    /** A guarded file is marked by quotes around its first name. That is known only after the last row, hence the copy. */
    private static long copyWithMark(String name, Path file, Path marked) throws IOException {
        try (InputStream in = Files.newInputStream(file);
                OutputStream out = Files.newOutputStream(marked)) {
            in.skipNBytes(name.getBytes(UTF_8).length);
            out.write(CsvOutput.quoted(name).getBytes(UTF_8));
            return in.transferTo(out);
        }
    }
}
