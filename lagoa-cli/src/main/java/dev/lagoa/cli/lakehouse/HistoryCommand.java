package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.Commit;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Lists a table's versions, newest first.")
public final class HistoryCommand implements Runnable {
    @Parameters(paramLabel = "T", description = "The table.")
    private String table = "";

    @Option(names = "--limit", paramLabel = "N", description = "Only the latest N.")
    private int limit = Integer.MAX_VALUE;

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        if (limit < 0) {
            throw options.usageError("USAGE.NEGATIVE_LIMIT");
        }
        StructType columns = new StructType()
                .add("version", DataTypes.LongType)
                .add("time", DataTypes.TimestampType)
                .add("operation", DataTypes.StringType)
                .add("rows", DataTypes.LongType)
                .add("writer", DataTypes.StringType);
        try (Engines engines = options.engines()) {
            List<Commit> commits = options.lakehouse(engines).history(table, limit);
            options.printer()
                    .print(new Rows.InMemory(
                            columns, commits.stream().map(HistoryCommand::row).toList()));
        }
    }

    private static List<@Nullable Object> row(Commit commit) {
        return Arrays.asList(
                commit.version(),
                commit.time().truncatedTo(ChronoUnit.SECONDS),
                commit.operation(),
                commit.rows().isPresent() ? commit.rows().getAsLong() : null,
                commit.writer());
    }
}
