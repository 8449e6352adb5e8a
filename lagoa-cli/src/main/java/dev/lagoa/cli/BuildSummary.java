package dev.lagoa.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.lagoa.engine.Rows;
import dev.lagoa.lakehouse.Written;
import dev.lagoa.project.BuildReport;
import dev.lagoa.project.TableOutcome;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Prints what a build did: a line for each table, or in JSON one line in all. */
final class BuildSummary {
    private static final StructType COLUMNS = new StructType()
            .add("table", DataTypes.StringType)
            .add("status", DataTypes.StringType)
            .add("rows", DataTypes.LongType)
            .add("engine", DataTypes.StringType)
            .add("seconds", DataTypes.createDecimalType(9, 2));

    private BuildSummary() {}

    static void print(BuildReport report, GlobalOptions options) {
        if (options.format() != ResultFormat.JSON) {
            options.printer()
                    .print(new Rows.InMemory(
                            COLUMNS,
                            report.tables().stream().map(BuildSummary::row).toList()));
            return;
        }
        JsonResults.printLine(options.out(), json -> {
            json.writeArrayFieldStart("tables");
            for (TableOutcome table : report.tables()) {
                write(json, table);
            }
            json.writeEndArray();
            if (!report.failures().isEmpty()) {
                JsonResults.writeError(json, report.failures().get(0));
            }
        });
    }

    private static List<@Nullable Object> row(TableOutcome table) {
        return Arrays.asList(
                table.name(),
                status(table),
                table.written().map(Written::rows).orElse(null),
                table.written().map(Written::engine).orElse(null),
                BigDecimal.valueOf(table.time().toMillis() / 10, 2));
    }

    private static void write(JsonGenerator json, TableOutcome table) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", table.name());
        json.writeStringField("status", status(table));
        if (table.written().isPresent()) {
            Written written = table.written().get();
            json.writeStringField("engine", written.engine());
            json.writeNumberField("rows", written.rows());
            json.writeNumberField("version", written.version());
        }
        if (table.failure().isPresent()) {
            JsonResults.writeError(json, table.failure().get());
        }
        json.writeEndObject();
    }

    private static String status(TableOutcome table) {
        return table.status().name().toLowerCase(Locale.ROOT);
    }
}
