package dev.lagoa.ingest;

import dev.lagoa.engine.Engines;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.scan.TextValues;
import dev.lagoa.lakehouse.scan.Retyping;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** Reads stored values as a source with these settings would read them in a file. */
public record StoredValueParser(ReadOptions options, Engines engines) implements Retyping.Parser {
    @Override
    public List<@Nullable Object> parse(List<String> texts, DataType from, DataType to) {
        // Text is as its file had it. Any other type is printed with a decimal point.
        ReadOptions reading = from instanceof StringType ? options : ReadOptions.DEFAULTS.with("decimal", "point");
        return TextValues.parse(texts, to, reading, engines);
    }
}
