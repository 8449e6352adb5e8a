package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.ResultTable;
import dev.lagoa.cli.shared.Subcommand;
import dev.lagoa.lakehouse.log.Commit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Lists a table's versions, newest first.")
public final class HistoryCommand extends Subcommand {
    @Parameters(paramLabel = "T", description = "The table.")
    private String table = "";

    @Option(names = "--limit", paramLabel = "N", description = "Only the latest N.")
    private int limit = Integer.MAX_VALUE;

    @Override
    protected void run() {
        if (limit < 0) {
            throw usageError("USAGE.NEGATIVE_LIMIT");
        }
        ResultTable result = new ResultTable()
                .longs("version")
                .time("time")
                .texts("operation")
                .longs("rows")
                .texts("writer");
        for (Commit commit : lakehouse().require(table).log().history(limit)) {
            result.add(commit.version(), commit.time(), commit.operation(), commit.rows(), commit.writer());
        }
        print(result);
    }
}
