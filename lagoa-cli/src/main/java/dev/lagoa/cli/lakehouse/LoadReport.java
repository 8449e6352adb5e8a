package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.cli.shared.JsonResults;
import dev.lagoa.cli.shared.ResultFormat;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Headers;
import dev.lagoa.engine.rows.RowCursor;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.rows.SparkValues;
import dev.lagoa.files.scan.Detection;
import dev.lagoa.lakehouse.Written;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What {@code load} prints. */
record LoadReport(GlobalOptions options) {
    private static final int ROWS_FOR_EXAMPLES = 1000;
    private static final int EXAMPLE_CHARACTERS = 40;

    void note(String note) {
        options.err().println("Note: " + LoadOptions.withFlags(note));
    }

    void written(List<Written> tables) {
        if (options.format() != ResultFormat.JSON) {
            StructType schema =
                    texts("table", "engine").add("rows", DataTypes.LongType).add("version", DataTypes.LongType);
            List<List<@Nullable Object>> rows = new ArrayList<>();
            tables.forEach(
                    table -> rows.add(Arrays.asList(table.table(), table.engine(), table.rows(), table.version())));
            options.printer().print(new Rows.InMemory(schema, rows));
            return;
        }
        JsonResults.printLine(options.out(), json -> {
            json.writeArrayFieldStart("tables");
            for (Written table : tables) {
                json.writeStartObject();
                json.writeStringField("name", table.table());
                json.writeStringField("status", table.changed() ? "built" : "unchanged");
                json.writeStringField("engine", table.engine());
                json.writeNumberField("rows", table.rows());
                json.writeNumberField("version", table.version());
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    /** A row for each column, with its first value as it would be stored. */
    void detected(String table, Detection detection, Engines engines) {
        options.err().println("Rows for table '%s': %s".formatted(table, detection.rowCount()));
        detection.files().forEach(options.err()::println);
        detection.notes().forEach(this::note);
        StructField[] fields = detection.rows().schema().fields();
        @Nullable String[] examples = new String[fields.length];
        try (RowCursor cursor = engines.open(detection.rows())) {
            for (int seen = 0; seen < ROWS_FOR_EXAMPLES && cursor.hasNext(); seen++) {
                List<@Nullable Object> row = cursor.next();
                for (int i = 0; i < fields.length; i++) {
                    if (examples[i] == null && row.get(i) != null) {
                        examples[i] = StringUtils.abbreviate(
                                SparkValues.text(row.get(i), fields[i].dataType()), EXAMPLE_CHARACTERS);
                    }
                }
            }
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            rows.add(Arrays.asList(
                    fields[i].name(),
                    fields[i].dataType().catalogString(),
                    Headers.header(fields[i]),
                    detection.conventions().get(i),
                    examples[i]));
        }
        options.printer().print(new Rows.InMemory(texts("column", "type", "header", "written_with", "example"), rows));
    }

    private static StructType texts(String... names) {
        return DataTypes.createStructType(Arrays.stream(names)
                .map(name -> DataTypes.createStructField(name, DataTypes.StringType, true))
                .toList());
    }
}
