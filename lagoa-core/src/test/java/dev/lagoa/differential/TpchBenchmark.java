package dev.lagoa.differential;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.duckdb.DuckDb;
import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.sql.SqlSession;
import dev.lagoa.testing.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

/** Times the 22 TPC-H queries, warm, on one contender. benchmark/tpch.py runs it. */
public final class TpchBenchmark {
    private static final List<String> QUERIES = IntStream.rangeClosed(1, 22)
            .mapToObj(number -> Resources.text("tpch/q" + number + ".sql"))
            .toList();

    private TpchBenchmark() {}

    /** Takes {@code generate} or a contender, the lakehouse, and the scale or the number of passes. */
    public static void main(String[] args) throws IOException {
        try (Engines engines = new Engines(EngineSettings.of(EngineChoice.DUCKDB))) {
            Lakehouse lakehouse = Lakehouse.open(args[1], engines);
            if (args[0].equals("generate")) {
                TpcData.writeTpch(lakehouse, engines, Double.parseDouble(args[2]));
                for (int query = 0; query < QUERIES.size(); query++) {
                    Files.writeString(Path.of(args[1], "q" + (query + 1) + ".sql"), QUERIES.get(query));
                }
                return;
            }
            ToIntFunction<String> contender = switch (args[0]) {
                case "lagoa" -> lagoa(lakehouse, engines);
                case "lagoa-new" -> sql -> lagoa(lakehouse, engines).applyAsInt(sql);
                case "duckdb" -> duckDb(lakehouse, engines.duckDb());
                default -> stockSpark(lakehouse);
            };
            for (int pass = 0; pass < Integer.parseInt(args[2]); pass++) {
                for (int query = 0; query < QUERIES.size(); query++) {
                    long start = System.nanoTime();
                    int rows = contender.applyAsInt(QUERIES.get(query));
                    System.out.println(pass + " " + (query + 1) + " " + rows + " " + (System.nanoTime() - start) / 1e9);
                }
            }
        }
        System.exit(0);
    }

    private static ToIntFunction<String> lagoa(Lakehouse lakehouse, Engines engines) {
        SqlSession session = new SqlSession(lakehouse);
        return sql -> session.prepare(sql).read(engines::collect).size();
    }

    private static ToIntFunction<String> duckDb(Lakehouse lakehouse, DuckDb duckDb) {
        for (String table : lakehouse.tableNames()) {
            String files = DuckSql.escapeGlob(lakehouse.localPath().orElseThrow() + "/Tables/" + table) + "/*.parquet";
            duckDb.execute("CREATE VIEW " + table + " AS FROM read_parquet(" + DuckSql.text(files) + ")");
        }
        return sql -> duckDb.query(sql, row -> row.getObject(1)).size();
    }

    private static ToIntFunction<String> stockSpark(Lakehouse lakehouse) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        lakehouse
                .tableNames()
                .forEach(table -> spark.read()
                        .format("delta")
                        .load(lakehouse.locationOf(table))
                        .createOrReplaceTempView(table));
        return sql -> spark.sql(sql).collectAsList().size();
    }
}
