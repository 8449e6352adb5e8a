package dev.lagoa.cli.shared;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.RowCursor;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.export.CsvOutput;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Prints rows as they arrive, in the chosen format. */
public record ResultPrinter(ResultFormat format, PrintWriter out, ZoneId zone) {
    ResultPrinter(ResultFormat format, PrintWriter out) {
        this(format, out, ZoneOffset.UTC);
    }

    /** A printer that shows times in this zone. JSON gives instants, in any zone. */
    public ResultPrinter in(ZoneId other) {
        return new ResultPrinter(format, out, other);
    }
    /** Prints the rows and gives their number. */
    public long print(Rows rows, Engines engines) {
        try (RowCursor cursor = engines.open(rows)) {
            return print(rows.schema(), cursor, rows.engine());
        }
    }

    public long print(Rows.InMemory rows) {
        return print(rows.schema(), rows.values().iterator(), rows.engine());
    }

    long print(StructType schema, Iterator<List<@Nullable Object>> rows, String engine) {
        // A query that fails at once prints no header.
        boolean unused = rows.hasNext();
        long count = switch (format) {
            case TABLE -> GridResults.print(schema, rows, zone, out);
            case CSV -> printCsv(schema, rows);
            case JSON -> JsonResults.print(schema, rows, engine, out);
        };
        out.flush();
        return count;
    }

    private long printCsv(StructType schema, Iterator<List<@Nullable Object>> rows) {
        try {
            return CsvOutput.write(schema, rows, zone, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
