package dev.lagoa.export;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.duckdb.ParquetSizes;
import dev.lagoa.engine.rows.RowCursor;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;

/** Writes rows to a file whose name says its format. The file appears whole, or the old one stays. */
public final class OutputFile {
    private static final List<String> EXTENSIONS = List.of("csv", "jsonl", "ndjson", "json", "parquet", "xlsx");

    private OutputFile() {}

    /** Refuses a name that {@link #write} would, before any work is done for it. */
    public static void check(Path file) {
        if (!EXTENSIONS.contains(extension(file)) || Files.isDirectory(file)) {
            throw new LagoaException(
                    "UNSUPPORTED_FILE",
                    "Cannot write %s. Name a file that ends in .csv, .jsonl, .parquet or .xlsx.".formatted(file));
        }
    }

    /** Streams the rows to the file, with times in UTC, and gives their number. */
    public static long write(Rows rows, Path file, Engines engines) {
        return write(rows, file, ZoneOffset.UTC, engines);
    }

    /** CSV and workbooks show times in this zone. The other formats hold instants. */
    public static long write(Rows rows, Path file, ZoneId zone, Engines engines) {
        check(file);
        Path target = file.toAbsolutePath();
        Path hidden = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            FileUtils.createParentDirectories(target.toFile());
            long count = extension(file).equals("parquet")
                    ? writeParquet(rows, hidden, engines)
                    : stream(rows, hidden, extension(file), zone, engines);
            Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
            return count;
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? "access is denied" : e.getMessage();
            throw new LagoaException(
                    "IO_ERROR",
                    "Cannot write %s (%s). Close it if it is open in Excel, and check the folder and its free space."
                            .formatted(file, cause),
                    e);
        } finally {
            FileUtils.deleteQuietly(hidden.toFile());
        }
    }

    private static String extension(Path file) {
        return FilenameUtils.getExtension(String.valueOf(file.getFileName())).toLowerCase(Locale.ROOT);
    }

    private static long stream(Rows rows, Path file, String extension, ZoneId zone, Engines engines)
            throws IOException {
        try (RowCursor cursor = engines.open(rows)) {
            if (extension.equals("xlsx")) {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                    return SheetOutput.write(rows.schema(), cursor, zone, out);
                }
            }
            if (extension.equals("csv")) {
                return GuardedCsvOutput.write(rows.schema(), cursor, zone, file);
            }
            try (Writer out = Files.newBufferedWriter(file)) {
                return JsonOutput.writeLines(rows.schema(), cursor, out);
            }
        }
    }

    /** DuckDB writes it for either engine, since Spark writes only folders of parts. */
    private static long writeParquet(Rows rows, Path file, Engines engines) {
        String copy = "COPY (%s) TO %s (FORMAT parquet, RETURN_FILES, %s)"
                .formatted(
                        DuckSql.named(engines.onDuckDb(rows)),
                        DuckSql.text(file.toString()),
                        ParquetSizes.options(rows.schema().size()));
        return ParquetSizes.copy(engines.duckDb(), rows.schema().size(), copy, row -> row.getLong(1))
                .get(0);
    }
}
