package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.Optimize;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "optimize", description = "Joins small data files into large ones, which Power BI reads faster.")
public final class OptimizeCommand implements Runnable {
    @Parameters(arity = "0..*", paramLabel = "T", description = "The tables (default: all).")
    private List<String> tables = new ArrayList<>();

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        StructType columns = new StructType()
                .add("table", DataTypes.StringType)
                .add("files_before", DataTypes.IntegerType)
                .add("files_after", DataTypes.IntegerType)
                .add("version", DataTypes.LongType);
        try (Engines engines = options.engines()) {
            Lakehouse lakehouse = options.lakehouse(engines);
            tables.forEach(lakehouse::require);
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (String table : tables.isEmpty() ? lakehouse.tableNames() : tables) {
                Optimize.Result result = lakehouse.optimize(table);
                rows.add(List.of(result.table(), result.filesBefore(), result.filesAfter(), result.version()));
            }
            options.printer().print(new Rows.InMemory(columns, rows));
        }
    }
}
