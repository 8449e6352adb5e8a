package dev.lagoa.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.lagoa.engine.SparkValues;
import dev.lagoa.error.LagoaException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Prints a result, or a failure, as one line of JSON. */
final class JsonResults {
    /** Writes the fields of one line's object. */
    interface Fields {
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
                    write(json, row.get(i), schema.fields()[i].dataType());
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

    static void writeError(JsonGenerator json, LagoaException failure) throws IOException {
        json.writeObjectFieldStart("error");
        json.writeStringField("condition", failure.condition());
        json.writeStringField("message", failure.getMessage());
        json.writeEndObject();
    }

    /** A line that fails on the way is left unfinished, so that no reader takes it for a whole result. */
    static void printLine(PrintWriter out, Fields fields) {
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

    private static void write(JsonGenerator json, @Nullable Object value, DataType type) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            json.writeNumber(SparkValues.text(value, type));
        } else if (value instanceof Instant time) {
            json.writeString(time.toString());
        } else if (value instanceof LocalDateTime time) {
            json.writeString(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
        } else if (value instanceof byte[] bytes) {
            json.writeBinary(bytes);
        } else if (value instanceof List<?> items && type instanceof ArrayType array) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item, array.elementType());
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                json.writeFieldName(SparkValues.text(entry.getKey(), map.keyType()));
                write(json, entry.getValue(), map.valueType());
            }
            json.writeEndObject();
        } else if (value instanceof Row row && type instanceof StructType struct) {
            json.writeStartObject();
            for (int i = 0; i < row.length(); i++) {
                json.writeFieldName(struct.fields()[i].name());
                write(json, row.get(i), struct.fields()[i].dataType());
            }
            json.writeEndObject();
        } else {
            json.writeString(SparkValues.text(value, type));
        }
    }
}
