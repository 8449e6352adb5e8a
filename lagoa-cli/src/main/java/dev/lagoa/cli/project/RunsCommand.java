package dev.lagoa.cli.project;

import static java.util.stream.Collectors.joining;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.project.yaml.ProjectReader;
import dev.lagoa.runs.CancellableWait;
import dev.lagoa.runs.RunRecord;
import dev.lagoa.runs.Runs;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "Lists a project's builds, the latest first.")
public final class RunsCommand implements Runnable {
    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The folder that holds lagoa.yaml (default: this one).")
    private Path folder = Path.of("");

    @Option(names = "--limit", paramLabel = "N", description = "How many to list (default: 20).")
    private int limit = 20;

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        if (limit < 0) {
            throw options.usageError("USAGE.NEGATIVE_LIMIT");
        }
        List<RunRecord> runs = new Runs(folder, CancellableWait.REAL).list(limit);
        // The runs of a project whose file is broken are the ones most worth seeing.
        if (runs.isEmpty()) {
            ProjectReader.read(folder, ZoneId.systemDefault());
        }
        options.printer()
                .in(ZoneId.systemDefault())
                .print(new Rows.InMemory(
                        columns(), runs.stream().map(RunsCommand::row).toList()));
    }

    private static List<@Nullable Object> row(RunRecord run) {
        return Arrays.asList(
                run.started().truncatedTo(ChronoUnit.SECONDS),
                run.trigger().name().toLowerCase(Locale.ROOT),
                run.status().name().toLowerCase(Locale.ROOT),
                BigDecimal.valueOf(run.time().toMillis() / 10, 2),
                run.tables().entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(joining(", ")),
                run.error().flatMap(message -> message.lines().findFirst()).orElse(null));
    }

    /** Not a constant, which would load Spark's types whatever the command. */
    private static StructType columns() {
        return new StructType()
                .add("started", DataTypes.TimestampType)
                .add("trigger", DataTypes.StringType)
                .add("status", DataTypes.StringType)
                .add("seconds", DataTypes.createDecimalType(9, 2))
                .add("tables", DataTypes.StringType)
                .add("error", DataTypes.StringType);
    }
}
