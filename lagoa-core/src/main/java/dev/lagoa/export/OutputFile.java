package dev.lagoa.export;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.duckdb.ParquetSizes;
import dev.lagoa.engine.rows.RowBatch;
import dev.lagoa.engine.rows.RowCursor;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import dev.lagoa.util.AtomicFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;

/** Writes rows to a file whose name says its format. The file appears whole, or the old one stays. */
public final class OutputFile {
    private static final List<String> EXTENSIONS = List.of("csv", "jsonl", "ndjson", "json", "parquet", "xlsx");

    private OutputFile() {}

    /** Refuses a name that {@link #write} would, before any work is done for it. */
    public static void check(Path file) {
        if (!EXTENSIONS.contains(extension(file)) || Files.isDirectory(file)) {
            throw LagoaException.of("UNSUPPORTED_FILE.OUTPUT", file);
        }
    }

    /** Streams the rows to the file, with times in UTC, and gives their number. */
    public static long write(Rows rows, Path file, Engines engines) {
        return write(rows, file, ZoneOffset.UTC, engines);
    }

    /** CSV and workbooks show times in this zone. The other formats hold instants. */
    public static long write(Rows rows, Path file, ZoneId zone, Engines engines) {
        check(file);
        try {
            return AtomicFile.replace(
                    file,
                    draft -> extension(file).equals("parquet")
                            ? writeParquet(rows, draft, engines)
                            : stream(rows, draft, extension(file), zone, engines));
        } catch (IOException e) {
            Object reason = e instanceof AccessDeniedException ? Message.of("PART.ACCESS_DENIED") : e.getMessage();
            throw LagoaException.of(e, "IO_ERROR.OUTPUT", file, reason);
        }
    }

    private static String extension(Path file) {
        return FilenameUtils.getExtension(String.valueOf(file.getFileName())).toLowerCase(Locale.ROOT);
    }

    private static long stream(Rows rows, Path file, String extension, ZoneId zone, Engines engines)
            throws IOException {
        if (extension.equals("xlsx")) {
            try (RowCursor cursor = engines.open(rows);
                    OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                return SheetOutput.write(rows.schema(), cursor, zone, out);
            }
        }
        try (RowBatch.Cursor batches = engines.openBatches(rows)) {
            if (extension.equals("csv")) {
                return CsvOutput.writeGuarded(rows.schema(), batches, zone, file);
            }
            try (OutputStream out = Files.newOutputStream(file)) {
                return JsonOutput.writeLines(rows.schema(), batches, out);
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
