package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.Vacuum;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "vacuum", description = "Removes the files that only old versions, or writes that died, have left.")
public final class VacuumCommand implements Runnable {
    @Parameters(arity = "0..*", paramLabel = "T", description = "The tables (default: all, and the staging folder).")
    private List<String> tables = new ArrayList<>();

    @Option(
            names = "--retain-hours",
            paramLabel = "N",
            description = "Keep every version that was current in the last N hours (default: 168, a week).")
    private int hours = (int) Vacuum.DEFAULT_RETENTION.toHours();

    @Option(names = "--dry-run", description = "Count what would be removed, and remove nothing.")
    private boolean dryRun;

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        if (hours < 0) {
            throw options.usageError("USAGE.NEGATIVE_RETENTION");
        }
        StructType columns = new StructType()
                .add("folder", DataTypes.StringType)
                .add(dryRun ? "files_to_remove" : "files_removed", DataTypes.IntegerType)
                .add("bytes", DataTypes.LongType);
        try (Engines engines = options.engines()) {
            Vacuum vacuum = Vacuum.retaining(Duration.ofHours(hours), options.lakehouse(engines));
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (Vacuum.Result result : (dryRun ? vacuum.dryRun() : vacuum).run(tables)) {
                rows.add(List.of(result.folder(), result.files(), result.bytes()));
            }
            options.printer().print(new Rows.InMemory(columns, rows));
        }
    }
}
