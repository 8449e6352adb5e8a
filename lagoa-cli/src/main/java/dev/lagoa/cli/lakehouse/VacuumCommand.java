package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.ResultTable;
import dev.lagoa.cli.shared.Subcommand;
import dev.lagoa.lakehouse.upkeep.Vacuum;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "vacuum", description = "Removes the files that only old versions, or writes that died, have left.")
public final class VacuumCommand extends Subcommand {
    @Parameters(arity = "0..*", paramLabel = "T", description = "The tables (default: all, and the staging folder).")
    private List<String> tables = new ArrayList<>();

    @Option(
            names = "--retain-hours",
            paramLabel = "N",
            description = "Keep every version that was current in the last N hours (default: 168, a week).")
    private int hours = (int) Vacuum.DEFAULT_RETENTION.toHours();

    @Option(names = "--dry-run", description = "Count what would be removed, and remove nothing.")
    private boolean dryRun;

    @Override
    protected void run() {
        if (hours < 0) {
            throw usageError("USAGE.NEGATIVE_RETENTION");
        }
        Vacuum vacuum = Vacuum.retaining(Duration.ofHours(hours), lakehouse());
        ResultTable result = new ResultTable()
                .texts("folder")
                .integers(dryRun ? "files_to_remove" : "files_removed")
                .longs("bytes");
        for (Vacuum.Result done : (dryRun ? vacuum.dryRun() : vacuum).run(tables)) {
            result.add(done.folder(), done.files(), done.bytes());
        }
        print(result);
    }
}
