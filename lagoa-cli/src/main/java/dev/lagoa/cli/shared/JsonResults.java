package dev.lagoa.cli.shared;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.lagoa.error.LagoaException;
import dev.lagoa.export.JsonOutput;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Prints a result, or a failure, as one line of JSON. */
public final class JsonResults {
    /** Writes the fields of one line's object. */
    public interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    private JsonResults() {}

    static long print(StructType schema, Iterator<List<@Nullable Object>> rows, String engine, PrintWriter out) {
        AtomicLong count = new AtomicLong();
        printLine(out, json -> {
            json.writeArrayFieldStart("columns");
            for (StructField field : schema.fields()) {
                json.writeStartObject();
                json.writeStringField("name", field.name());
                json.writeStringField("type", field.dataType().catalogString());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("rows");
            for (; rows.hasNext(); count.incrementAndGet()) {
                List<@Nullable Object> row = rows.next();
                json.writeStartArray();
                for (int i = 0; i < row.size(); i++) {
                    JsonOutput.write(json, row.get(i), schema.fields()[i].dataType());
                }
                json.writeEndArray();
            }
            json.writeEndArray();
            json.writeStringField("engine", engine);
        });
        return count.get();
    }

    static void printError(LagoaException failure, PrintWriter out) {
        printLine(out, json -> writeError(json, failure));
    }

    public static void writeError(JsonGenerator json, LagoaException failure) throws IOException {
        json.writeObjectFieldStart("error");
        json.writeStringField("condition", failure.condition());
        json.writeStringField("message", failure.getMessage());
        json.writeEndObject();
    }

    /** A line that fails on the way is left unfinished, so that no reader takes it for a whole result. */
    public static void printLine(PrintWriter out, Fields fields) {
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                    .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
            json.writeStartObject();
            fields.write(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            out.print('\n');
        }
    }
}
