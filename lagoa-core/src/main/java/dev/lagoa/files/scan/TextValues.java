package dev.lagoa.files.scan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.lagoa.engine.Engines;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Reads texts that are already stored as a file's cells would be read, for a column that is given another type. */
public final class TextValues {
    private static final String POSITION = "position";
    private static final String VALUE = "value";

    private TextValues() {}

    /** The value of each text, in order. It refuses a text that the type cannot hold exactly. */
    public static List<@Nullable Object> parse(
            List<String> texts, DataType type, ReadOptions options, Engines engines) {
        Path file = engines.scratchPath();
        try {
            try (JsonGenerator json = new JsonFactory().createGenerator(file.toFile(), JsonEncoding.UTF8)) {
                json.writeStartArray();
                for (int i = 0; i < texts.size(); i++) {
                    json.writeStartObject();
                    json.writeNumberField(POSITION, i);
                    json.writeStringField(VALUE, texts.get(i));
                    json.writeEndObject();
                }
                json.writeEndArray();
            }
            SourceFile stored = new SourceFile(file.toUri(), "the stored values", Files.size(file));
            ReadOptions typed = options.forValues().withType(VALUE, type).with("file_format", "json");
            @Nullable Object[] values = new Object[texts.size()];
            new SourceReader(List.of(stored), typed, engines)
                    .onDriver()
                    .read(engines::collect, note -> {})
                    .forEach(row -> values[((Number) requireNonNull(row.get(0))).intValue()] = row.get(1));
            Files.delete(file);
            return Arrays.asList(values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
