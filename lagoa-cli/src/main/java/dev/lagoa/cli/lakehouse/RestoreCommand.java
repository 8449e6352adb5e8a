package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.Lakehouse;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Brings back an earlier version of a table, as a new version.")
public final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "T", description = "The table.")
    private String table = "";

    @Option(names = "--version", required = true, paramLabel = "N", description = "A version that 'history' lists.")
    private long version;

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        StructType columns = new StructType()
                .add("table", DataTypes.StringType)
                .add("restored", DataTypes.LongType)
                .add("version", DataTypes.LongType);
        try (Engines engines = options.engines()) {
            Lakehouse lakehouse = options.lakehouse(engines);
            long committed = lakehouse.restore(table, version);
            options.printer().print(new Rows.InMemory(columns, List.of(List.of(table, version, committed))));
        }
    }
}
