package dev.lagoa.differential;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.duckdb.DuckTypes;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.write.WriteOptions;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Generates the TPC-H and TPC-DS tables in a lakehouse, with Trino's ports of the official generators. */
final class TpcData {
    private TpcData() {}

    static void writeTpch(Lakehouse lakehouse, Engines engines, double scale) throws IOException {
        for (TpchTable<?> table : TpchTable.getTables()) {
            StructType schema = new StructType();
            for (TpchColumn<?> column : table.getColumns()) {
                schema = schema.add(
                        column.getColumnName(),
                        switch (column.getType().getBase()) {
                            case IDENTIFIER -> DataTypes.LongType;
                            case INTEGER -> DataTypes.IntegerType;
                            case DATE -> DataTypes.DateType;
                            case DOUBLE -> DataTypes.createDecimalType(15, 2);
                            case VARCHAR -> DataTypes.StringType;
                        });
            }
            Stream<String> lines = StreamSupport.stream(
                            table.createGenerator(scale, 1, 1).spliterator(), false)
                    .map(TpchEntity::toLine)
                    .map(line -> line.substring(0, line.length() - 1));
            write(lakehouse, engines, table.getTableName(), schema, lines);
        }
    }

    static void writeTpcds(Lakehouse lakehouse, Engines engines, double scale, List<Table> tables) throws IOException {
        for (Table table : tables) {
            StructType schema = new StructType();
            for (io.trino.tpcds.column.Column column : table.getColumns()) {
                ColumnType type = column.getType();
                // Spark's queries use an older name for this column.
                schema = schema.add(
                        column.getName().replace("c_last_review_date_sk", "c_last_review_date"),
                        switch (type.getBase()) {
                            case IDENTIFIER, INTEGER -> DataTypes.IntegerType;
                            case DATE -> DataTypes.DateType;
                            case DECIMAL ->
                                DataTypes.createDecimalType(
                                        type.getPrecision().orElseThrow(),
                                        type.getScale().orElseThrow());
                            case VARCHAR, CHAR, TIME -> DataTypes.StringType;
                        });
            }
            Session session = Session.getDefaultSession().withScale(scale).withTable(table);
            Stream<String> lines = StreamSupport.stream(
                            Results.constructResults(table, session).spliterator(), false)
                    .map(rows -> rows.get(0).stream()
                            .map(value -> Objects.toString(value, ""))
                            .collect(joining("|")));
            write(lakehouse, engines, table.getName(), schema, lines);
        }
    }

    private static void write(
            Lakehouse lakehouse, Engines engines, String name, StructType schema, Stream<String> lines)
            throws IOException {
        Path file = engines.scratchPath();
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            lines.forEach(out::println);
        }
        String columns = Arrays.stream(schema.fields())
                .map(field -> field.name() + ": " + DuckSql.text(DuckTypes.name(field.dataType())))
                .collect(joining(", "));
        String sql = "FROM read_csv(%s, sep = '|', quote = '', header = false, auto_detect = false, columns = {%s})"
                .formatted(DuckSql.files(List.of(file)), columns);
        lakehouse.write(name, new Rows.OnDuckDb(sql, schema), WriteOptions.replace());
        Files.delete(file);
    }
}
