package dev.lagoa.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.lagoa.engine.rows.RowBatch;
import dev.lagoa.engine.rows.SparkValues;
import dev.lagoa.files.ColumnNames;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.StringBuilderWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON: numbers with all their digits, NaN and infinities as strings, dates as ISO text. */
public final class JsonOutput {
    private JsonOutput() {}

    /** An object to a line. A repeated column name takes a suffix, as readers keep only one value of a key. */
    static long writeLines(StructType schema, RowBatch.Cursor rows, OutputStream out) throws IOException {
        List<SerializedString> names = ColumnNames.distinct(List.of(schema.fieldNames())).stream()
                .map(SerializedString::new)
                .toList();
        JsonFactory factory = new JsonFactory().setRootValueSeparator("");
        return BatchWriter.write(
                "", rows, (batch, text) -> text.append(Uncheck.get(() -> lines(batch, schema, names, factory))), out);
    }

    private static String lines(RowBatch batch, StructType schema, List<SerializedString> names, JsonFactory factory)
            throws IOException {
        Writer lines = new StringBuilderWriter();
        try (JsonGenerator json = factory.createGenerator(lines)) {
            for (int row = 0; row < batch.size(); row++) {
                json.writeStartObject();
                for (int i = 0; i < names.size(); i++) {
                    json.writeFieldName(names.get(i));
                    write(json, batch.value(row, i), schema.fields()[i].dataType());
                }
                json.writeEndObject();
                json.writeRaw('\n');
            }
        }
        return lines.toString();
    }

    public static void write(JsonGenerator json, @Nullable Object value, DataType type) throws IOException {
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
