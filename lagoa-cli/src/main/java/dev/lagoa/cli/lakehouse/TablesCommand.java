package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.StoredTable;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "tables", description = "Lists the lakehouse's tables.")
public final class TablesCommand implements Callable<Integer> {
    @Mixin
    private GlobalOptions options;

    @Override
    public Integer call() {
        try (Engines engines = options.engines()) {
            Lakehouse lakehouse = options.lakehouse(engines);
            List<List<@Nullable Object>> rows = new ArrayList<>();
            List<LagoaException> failures = new ArrayList<>();
            for (String name : lakehouse.tableNames()) {
                try {
                    lakehouse.find(name).map(TablesCommand::row).ifPresent(rows::add);
                } catch (LagoaException unreadable) {
                    failures.add(unreadable);
                }
            }
            options.printer().print(new Rows.InMemory(columns(), rows));
            if (rows.isEmpty() && failures.isEmpty()) {
                options.err()
                        .println(
                                lakehouse
                                        + " has no tables. Run 'lagoa build' or 'lagoa load', or name another with --lakehouse.");
            }
            failures.forEach(options::explain);
            return failures.isEmpty() ? 0 : 1;
        }
    }

    private static List<@Nullable Object> row(StoredTable table) {
        OptionalLong rows = table.rowCount();
        return Arrays.asList(
                table.name(),
                rows.isPresent() ? rows.getAsLong() : null,
                table.sizeInBytes(),
                table.version(),
                table.modified().truncatedTo(ChronoUnit.SECONDS));
    }

    /** Not a constant, which would load Spark's types whatever the command. */
    private static StructType columns() {
        return new StructType()
                .add("name", DataTypes.StringType)
                .add("rows", DataTypes.LongType)
                .add("bytes", DataTypes.LongType)
                .add("version", DataTypes.LongType)
                .add("modified", DataTypes.TimestampType);
    }
}
