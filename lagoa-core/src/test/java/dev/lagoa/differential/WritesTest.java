package dev.lagoa.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.Lagoa;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.sql.SqlScript;
import dev.lagoa.sql.SqlSession;
import dev.lagoa.testing.Resources;
import dev.lagoa.testing.TestEngines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.Metadata;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each write must leave what it leaves on stock Spark with Delta, which has none of Lagoa's rules and uses Delta's own
 * writer. Stock Spark also reads what Lagoa wrote.
 */
class WritesTest {
    private static final String CHOSEN = System.getProperty("lagoa.writes", Differential.WHOLE ? ".*" : "slice.*");

    /** What a program does to table t. */
    interface FrameStep {
        void run(SparkSession spark) throws Exception;
    }

    @TempDir
    Path folder;

    static Stream<Named<String>> scripts() {
        return Arrays.stream(Resources.text("differential/writes.sql").split("(?m)^-- case "))
                .skip(1)
                .map(text -> text.split("\n", 2))
                .filter(parts -> parts[0].matches(CHOSEN))
                .map(parts -> Named.of(parts[0], parts[1]));
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void statementsLeaveWhatStockSparkLeaves(String script) {
        SparkSession stock = stockSpark();
        List<String> expected = transcript(script, "stock", WriteRun.in(stock, stock));
        SoftAssertions softly = new SoftAssertions();
        try (Engines engines = new Engines(EngineSettings.of(EngineChoice.AUTO))) {
            SqlSession session =
                    new SqlSession(Lakehouse.open(folder.resolve("sql").toString(), engines));
            WriteRun run = new WriteRun(session::spark, sql -> run(sql, session, engines), stockSpark());
            assertSameSteps(softly, "lagoa sql", transcript(script, "sql", run), expected);
        }
        if (Differential.WHOLE) {
            try (Lagoa lagoa = Lagoa.open(folder.resolve("frames"))) {
                WriteRun run = WriteRun.in(lagoa.spark(), stockSpark());
                assertSameSteps(softly, "spark.sql", transcript(script, "frames", run), expected);
            }
        }
        softly.assertAll();
    }

    static Stream<Named<List<FrameStep>>> programs() {
        return Stream.of(
                        Named.<List<FrameStep>>of(
                                "slice_by_name_and_position",
                                List.of(
                                        spark -> values(spark, "1 AS a, 2 AS b")
                                                .write()
                                                .saveAsTable("t"),
                                        spark -> save(values(spark, "3 AS b, 4 AS a"), "append"),
                                        spark -> values(spark, "5 AS b, 6L AS a")
                                                .write()
                                                .insertInto("t"))),
                        Named.<List<FrameStep>>of(
                                "modes",
                                List.of(
                                        spark -> save(values(spark, "1 AS a, 'x' AS b"), "append"),
                                        spark -> save(values(spark, "2 AS a, 'x' AS b"), "errorifexists"),
                                        spark -> save(values(spark, "2 AS a, 'x' AS b"), "ignore"),
                                        spark -> save(values(spark, "2 AS A"), "append"),
                                        spark -> save(values(spark, "2L AS a, 'x' AS b"), "append"),
                                        spark -> save(values(spark, "2Y AS a, 'x' AS b"), "append"),
                                        spark -> save(values(spark, "3 AS a, 'x' AS b, 1 AS c"), "append"),
                                        spark -> saveWith(values(spark, "3 AS a, 1 AS c"), "append", "mergeSchema"),
                                        spark -> save(values(spark, "4 AS c, 5 AS a"), "overwrite"),
                                        spark -> save(values(spark, "'y' AS a"), "overwrite"),
                                        spark -> saveWith(values(spark, "6 AS d"), "overwrite", "mergeSchema"),
                                        spark -> saveWith(values(spark, "'y' AS a"), "overwrite", "overwriteSchema"),
                                        spark -> save(spark.table("t").union(spark.table("t")), "overwrite"),
                                        spark -> values(spark, "7 AS z")
                                                .write()
                                                .mode("overwrite")
                                                .insertInto("t"))),
                        Named.<List<FrameStep>>of(
                                "partitions",
                                List.of(
                                        spark -> values(spark, "'a' AS p, 1 AS v")
                                                .write()
                                                .partitionBy("P")
                                                .saveAsTable("t"),
                                        spark -> save(values(spark, "'' AS p, 2 AS v"), "append"),
                                        spark -> values(spark, "'b' AS p, 3 AS v")
                                                .write()
                                                .mode("append")
                                                .partitionBy("v")
                                                .saveAsTable("t"),
                                        spark -> values(spark, "'a' AS p, 4 AS v")
                                                .write()
                                                .mode("overwrite")
                                                .option("replaceWhere", "p = 'a'")
                                                .saveAsTable("t"),
                                        spark -> values(spark, "'a' AS p, 5 AS v")
                                                .writeTo("t")
                                                .overwritePartitions(),
                                        spark -> save(values(spark, "'c' AS p, 6 AS v"), "overwrite"),
                                        spark -> saveWith(
                                                values(spark, "'c' AS p, 7 AS v"), "overwrite", "overwriteSchema"))),
                        Named.<List<FrameStep>>of(
                                "write_to",
                                List.of(
                                        spark -> values(spark, "1 AS a, 2 AS b")
                                                .writeTo("t")
                                                .append(),
                                        spark -> values(spark, "1 AS a, 2 AS b")
                                                .writeTo("t")
                                                .create(),
                                        spark -> values(spark, "3 AS b, 4L AS a")
                                                .writeTo("t")
                                                .append(),
                                        spark -> values(spark, "5 AS b")
                                                .writeTo("t")
                                                .append(),
                                        spark -> values(spark, "6 AS b, 7 AS a")
                                                .writeTo("t")
                                                .overwrite(functions.lit(true)),
                                        spark -> values(spark, "'x' AS c")
                                                .writeTo("t")
                                                .createOrReplace(),
                                        spark -> values(spark, "'y' AS c")
                                                .writeTo("t")
                                                .tableProperty("team", "sales")
                                                .replace(),
                                        spark -> save(values(spark, "'w' AS c"), "overwrite"),
                                        spark -> values(spark, "'z' AS c")
                                                .writeTo("t")
                                                .createOrReplace())),
                        Named.<List<FrameStep>>of(
                                "unusual_columns",
                                List.of(
                                        spark -> save(values(spark, "1 AS `a b`"), "overwrite"),
                                        spark -> save(values(spark, "INTERVAL 1 DAY AS span"), "overwrite"),
                                        spark -> save(
                                                values(spark, "1 AS a")
                                                        .withMetadata("a", Metadata.fromJson("{\"unit\": \"kg\"}")),
                                                "overwrite"),
                                        spark -> saveWith(
                                                values(spark, "TIMESTAMP_NTZ '2024-01-01 00:00:00' AS at"),
                                                "overwrite",
                                                "overwriteSchema"))))
                .filter(program -> program.getName().matches(CHOSEN));
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("programs")
    void dataFramesLeaveWhatStockSparkLeaves(List<FrameStep> program) {
        SparkSession stock = stockSpark();
        List<String> expected = transcript(program, WriteRun.in(stock, stock));
        try (Lagoa lagoa = Lagoa.open(folder.resolve("frames"))) {
            List<String> found = transcript(program, WriteRun.in(lagoa.spark(), stockSpark()));
            SoftAssertions.assertSoftly(softly -> assertSameSteps(softly, "DataFrames", found, expected));
        }
        assertThat(Lakehouse.open(folder.resolve("frames").toString(), TestEngines.duckDb())
                        .tableNames())
                .containsExactly("t");
    }

    private List<String> transcript(String script, String name, WriteRun run) {
        List<String> steps = new ArrayList<>();
        for (SqlScript.Part piece : SqlScript.split(script)) {
            String sql = piece.sql()
                    .replace(
                            "@dir",
                            folder.resolve(name + "-elsewhere").toString().replace('\\', '/'))
                    .replace("@", "");
            boolean isQuery = sql.startsWith("SELECT");
            String step = piece.sql() + "\n  "
                    + WriteRun.outcome(() -> {
                        List<String> rows = run.sql().apply(sql);
                        return isQuery ? rows : "done";
                    });
            // The first table that a statement names is the one that it writes.
            int table = piece.sql().replace("@dir", "").indexOf('@');
            boolean writes = table >= 0 && !isQuery && !sql.startsWith("CACHE");
            steps.add(
                    writes
                            ? step + "\n  "
                                    + run.describe(String.valueOf(piece.sql().charAt(table + 1)))
                            : step);
        }
        run.session().get().catalog().clearCache();
        return steps;
    }

    private static List<String> transcript(List<FrameStep> program, WriteRun run) {
        List<String> steps = new ArrayList<>();
        for (FrameStep step : program) {
            String outcome = WriteRun.outcome(() -> {
                step.run(run.session().get());
                return "done";
            });
            steps.add("step " + (steps.size() + 1) + "\n  " + outcome + "\n  " + run.describe("t"));
        }
        return steps;
    }

    private static void assertSameSteps(SoftAssertions softly, String way, List<String> found, List<String> expected) {
        softly.assertThat(expected).as("what stock Spark did").anyMatch(step -> step.contains("\n  done\n  ["));
        for (int i = 0; i < expected.size(); i++) {
            softly.assertThat(found.get(i)).as(way).isEqualTo(expected.get(i));
        }
    }

    private static List<String> run(String sql, SqlSession session, Engines engines) {
        return session.prepare(sql).read(rows -> {
            if (sql.contains("/* not on Spark */")) {
                assertThat(rows.engine()).as(sql).isNotEqualTo("spark");
            }
            return rows.schema().isEmpty()
                    ? List.of()
                    : WriteRun.rows(engines.frame(new Rows.InMemory(rows.schema(), engines.collect(rows))));
        });
    }

    /** A session with its own catalog and cache. It shares only the process's Spark context. */
    private SparkSession stockSpark() {
        TestEngines.spark().spark();
        return org.apache.spark.sql.classic.SparkSession.builder()
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.warehouse.dir", folder.resolve("stock").toString())
                .config("spark.sql.ansi.enabled", true)
                .create();
    }

    private static Dataset<Row> values(SparkSession spark, String columns) {
        return spark.sql("SELECT " + columns + " FROM range(2)");
    }

    private static void save(Dataset<Row> frame, String mode) {
        frame.write().mode(mode).saveAsTable("t");
    }

    private static void saveWith(Dataset<Row> frame, String mode, String option) {
        frame.write().mode(mode).option(option, true).saveAsTable("t");
    }
}
