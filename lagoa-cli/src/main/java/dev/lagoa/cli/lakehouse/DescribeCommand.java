package dev.lagoa.cli.lakehouse;

import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Headers;
import dev.lagoa.engine.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "describe",
        description = "Lists a table's columns, their types and their headers as the file wrote them.")
public final class DescribeCommand implements Runnable {
    @Parameters(paramLabel = "TABLE", description = "The table.")
    private String table = "";

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        try (Engines engines = options.engines()) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (StructField field :
                    options.lakehouse(engines).require(table).schema().fields()) {
                rows.add(List.of(field.name(), field.dataType().catalogString(), Headers.header(field)));
            }
            options.printer().print(new Rows.InMemory(columns(), rows));
        }
    }

    /** Not a constant, which would load Spark's types whatever the command. */
    private static StructType columns() {
        return new StructType()
                .add("name", DataTypes.StringType)
                .add("type", DataTypes.StringType)
                .add("header", DataTypes.StringType);
    }
}
