package dev.lagoa.cli.project;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.lagoa.build.BuildReport;
import dev.lagoa.build.tables.CheckResult;
import dev.lagoa.build.tables.TableOutcome;
import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.cli.shared.JsonResults;
import dev.lagoa.cli.shared.ResultFormat;
import dev.lagoa.engine.rows.Rows;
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
            .add("seconds", DataTypes.createDecimalType(9, 2))
            .add("why", DataTypes.StringType);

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
                table.rows().isPresent() ? table.rows().getAsLong() : null,
                table.engine().orElse(null),
                BigDecimal.valueOf(table.time().toMillis() / 10, 2),
                table.reason());
    }

    private static void write(JsonGenerator json, TableOutcome table) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", table.name());
        json.writeStringField("status", status(table));
        if (table.engine().isPresent()) {
            json.writeStringField("engine", table.engine().get());
        }
        if (table.rows().isPresent()) {
            json.writeNumberField("rows", table.rows().getAsLong());
        }
        if (table.version().isPresent()) {
            json.writeNumberField("version", table.version().getAsLong());
        }
        if (table.status() == TableOutcome.Status.PLANNED || table.status() == TableOutcome.Status.SKIPPED) {
            json.writeStringField("reason", table.reason());
        }
        if (!table.checks().isEmpty()) {
            writeChecks(json, table.checks());
        }
        if (table.failure().isPresent()) {
            JsonResults.writeError(json, table.failure().get());
        }
        json.writeEndObject();
    }

    private static void writeChecks(JsonGenerator json, List<CheckResult> checks) throws IOException {
        json.writeArrayFieldStart("checks");
        for (CheckResult check : checks) {
            json.writeStartObject();
            json.writeStringField("name", check.check());
            json.writeBooleanField("passed", check.passed());
            if (check.problem().isPresent()) {
                json.writeStringField("problem", check.problem().get());
                json.writeFieldName("sample");
                json.writeArray(
                        check.sample().toArray(String[]::new), 0, check.sample().size());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static String status(TableOutcome table) {
        return table.status().name().toLowerCase(Locale.ROOT);
    }
}
