package dev.lagoa.cli.shared;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.RowBatch;
import dev.lagoa.engine.rows.RowCursor;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.export.CsvOutput;
import dev.lagoa.export.JsonOutput;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Prints rows as they arrive, in the chosen format. JSON gives times as instants, whatever the zone. */
public record ResultPrinter(ResultFormat format, PrintWriter out, ZoneId zone) {
    /** Prints the rows and gives their number. */
    public long print(Rows rows, Engines engines) {
        if (format == ResultFormat.CSV) {
            return printCsv(rows, engines.openBatches(rows));
        }
        return printEach(rows, engines.open(rows));
    }

    public void print(Rows.InMemory rows) {
        RowCursor cursor = RowCursor.over(rows.values().iterator(), () -> {});
        if (format == ResultFormat.CSV) {
            printCsv(rows, RowBatch.Cursor.over(cursor));
        } else {
            printEach(rows, cursor);
        }
    }

    private long printCsv(Rows rows, RowBatch.Cursor batches) {
        try (batches) {
            return Uncheck.get(() -> CsvOutput.write(rows.schema(), batches, zone, out));
        } finally {
            out.flush();
        }
    }

    private long printEach(Rows rows, RowCursor values) {
        try (values) {
            // A query that fails at once prints no header.
            boolean unused = values.hasNext();
            return format == ResultFormat.TABLE
                    ? GridResults.print(rows.schema(), values, zone, out)
                    : Uncheck.get(() -> printJson(rows.schema().fields(), values, rows.engine()));
        } finally {
            out.flush();
        }
    }

    /** A line that fails on the way is left unfinished, so that no reader takes it for a whole result. */
    private long printJson(StructField[] fields, Iterator<List<@Nullable Object>> rows, String engine)
            throws IOException {
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                    .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
            json.writeStartObject();
            json.writeArrayFieldStart("columns");
            for (StructField field : fields) {
                json.writeStartObject();
                json.writeStringField("name", field.name());
                json.writeStringField("type", field.dataType().catalogString());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("rows");
            long count = 0;
            for (; rows.hasNext(); count++) {
                List<@Nullable Object> row = rows.next();
                json.writeStartArray();
                for (int i = 0; i < row.size(); i++) {
                    JsonOutput.write(json, row.get(i), fields[i].dataType());
                }
                json.writeEndArray();
            }
            json.writeEndArray();
            json.writeStringField("engine", engine);
            json.writeEndObject();
            return count;
        } finally {
            out.print('\n');
        }
    }
}
