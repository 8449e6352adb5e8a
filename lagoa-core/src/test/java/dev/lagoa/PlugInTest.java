package dev.lagoa;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.stddev;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.engine.plugin.PlugIn;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.write.WriteOptions;
import dev.lagoa.testing.Prerequisites;
import dev.lagoa.testing.TestEngines;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The oracle is the same session with the plug-in switched off. A session set to duckdb fails unless DuckDB ran. */
class PlugInTest {
    private static final String EVERY_TYPE = """
            SELECT id, id % 2 = 0 AS b, CAST(id AS TINYINT) AS t, CAST(id AS SMALLINT) AS s, CAST(id AS INT) AS i,
              CAST(id / 4 AS FLOAT) AS f, id / 3 AS d, CAST(id / 8 AS DECIMAL(4,3)) AS small,
              CAST(id AS DECIMAL(38,6)) AS wide, nullif(concat('São Paulo, a long way ', id), 'São Paulo, a long way 1') AS text,
              CAST(CAST(id AS STRING) AS BINARY) AS bytes, date_add(DATE '1500-02-27', CAST(id AS INT)) AS day,
              timestamp_micros(id * 86400000001) AS at, CAST(timestamp_micros(id) AS TIMESTAMP_NTZ) AS wall,
              array(id, NULL) AS list, map('k', id) AS pairs, NULL AS nothing,
              IF(id = 2, NULL, named_struct('n', id, 'days', array(DATE '2024-02-29'))) AS nested,
              INTERVAL 1 DAY * id AS span, INTERVAL 1 MONTH * id AS months
            FROM range(4) ORDER BY id DESC""";

    @TempDir
    static Path folder;

    private static Lagoa lagoa;
    private static Lakehouse lakehouse;

    private final SparkSession auto = session("auto");
    private final SparkSession duckDb = session("duckdb");
    private final SparkSession spark = session("spark");

    @BeforeAll
    static void open() {
        lagoa = Lagoa.open(folder);
        lakehouse = Lakehouse.open(folder.toString(), TestEngines.of(EngineChoice.AUTO));
        lagoa.save(lagoa.spark().range(10).selectExpr("id", "id % 3 AS k"), "t");
    }

    @AfterAll
    static void close() {
        lagoa.close();
    }

    @Test
    void everyTypeIsCollectedAndShownAsSparkDoes() {
        for (SparkSession session : List.of(duckDb, spark)) {
            session.conf().set("spark.sql.session.timeZone", "America/Sao_Paulo");
            session.conf().set("spark.sql.datetime.java8API.enabled", true);
        }
        assertSame(session -> session.sql(EVERY_TYPE).collectAsList());
        assertSame(session -> shown(session.sql(EVERY_TYPE), 3));
        assertSame(session -> shown(session.sql("SELECT hour(timestamp_seconds(id)) FROM range(1)"), 3));
    }

    @Test
    void actionsRunOnDuckDbAndExplainSaysSo() {
        assertSame(session -> session.table("lakehouse.T").filter("k > 0").count());
        assertSame(session ->
                session.table("t").groupBy("k").agg(sum("id")).orderBy("k").takeAsList(2));
        assertThat(auto.table("t").queryExecution().executedPlan().toString()).startsWith("DuckDb");
    }

    @Test
    void theNotebooksFiltersAggregatesAndJoinRunOnDuckDb() {
        Path data = Prerequisites.checkout().resolve("examples/flights/data");
        lagoa.save(lagoa.read(data.resolve("flights_small.csv").toString()), "flights");
        lagoa.save(lagoa.read(data.resolve("airports.csv").toString()), "airports");
        Dataset<Row> flights =
                duckDb.table("flights").withColumn("hours", col("air_time").divide(60));
        assertThat(List.of(
                        flights.filter("air_time > 120"),
                        flights.filter("origin = 'SEA'").groupBy().max("hours"),
                        flights.filter("origin = 'PDX'").groupBy().min("distance"),
                        flights.groupBy().avg("air_time"),
                        flights.groupBy().sum("hours"),
                        flights.groupBy("month", "dest").agg(stddev("dep_delay")),
                        flights.join(duckDb.table("airports").withColumnRenamed("faa", "dest"), "dest", "leftouter")))
                .allSatisfy(frame -> assertThat(shown(frame, 20).lines()).hasSizeBetween(5, 25));
    }

    @Test
    void whatWantsPartitionsOrFilesGetsSparks() {
        Dataset<Row> frame = auto.table("t").repartition(3);
        assertThat(frame.collectAsList()).hasSize(10);
        assertThat(frame.localCheckpoint().rdd().getNumPartitions()).isEqualTo(3);
        assertThat(frame.toLocalIterator()).toIterable().hasSize(10);
        assertThat(frame.inputFiles()).isNotEmpty().isEqualTo(spark.table("t").inputFiles());
    }

    @Test
    void aFailureIsSparksOwnExceptionHoweverLateItComes() {
        String late = "SELECT 1 DIV (id - 299999) FROM range(300000)";
        assertThatThrownBy(() -> duckDb.sql(late).collectAsList()).hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> auto.sql(late).collectAsList())
                .isInstanceOf(ArithmeticException.class)
                .isInstanceOf(SparkThrowable.class);
        duckDb.conf().set("spark.sql.ansi.enabled", false);
        assertThat(duckDb.sql(late).collectAsList()).hasSize(300_000);
    }

    @Test
    void whatIsInDoubtIsDeclined() throws InterruptedException {
        assertDeclined(duckDb.table("t").select(rand()), "not repeatable");
        UDF1<Long, Long> twice = id -> id * 2;
        assertDeclined(duckDb.table("t").select(udf(twice, DataTypes.LongType).apply(col("id"))), "user-defined");
        Observation seen = new Observation("seen");
        auto.table("t").observe(seen, count(lit(1)).as("n")).collectAsList();
        assertThat(seen.getAsJava()).containsEntry("n", 10L);
        duckDb.conf().set("spark.sql.legacy.sizeOfNull", false);
        assertDeclined(duckDb.table("t"), "spark.sql.legacy.sizeOfNull");
    }

    @Test
    void aCachedFrameIsReadFromTheCacheAndRefreshedByAWrite() throws Exception {
        lagoa.save(auto.range(3).toDF(), "c");
        Dataset<Row> frame = auto.table("c").filter("id > 0");
        // Its plan is then already marked for DuckDB.
        assertThat(frame.collectAsList()).hasSize(2);
        frame.cache();
        try {
            assertDeclined(duckDb.table("c").filter("id > 0").groupBy().count(), "cached");
            assertThat(frame.count()).isEqualTo(2);
            auto.range(5, 6).write().mode("append").saveAsTable("c");
            assertThat(frame.count()).isEqualTo(3);
            lagoa.append(auto.range(6, 7).toDF(), "c");
            assertThat(frame.count()).isEqualTo(4);
        } finally {
            frame.unpersist(true);
        }
        assertThat(auto.sharedState().cacheManager().isEmpty()).isTrue();
    }

    @Test
    void plainWritesRunOnDuckDb() {
        duckDb.table("t").write().partitionBy("k").saveAsTable("lakehouse.w");
        duckDb.table("t").select("k", "id").write().mode("append").saveAsTable("w");
        duckDb.sql("INSERT INTO w SELECT id, k FROM w WHERE id = 0");
        assertThat(duckDb.table("w").count()).isEqualTo(22);
        assertThat(lakehouse.require("w").partitionColumns()).containsExactly("k");
        duckDb.table("w")
                .select("id")
                .write()
                .format("delta")
                .mode("overwrite")
                .option("overwriteSchema", "true")
                .saveAsTable("w");
        duckDb.table("w").distinct().write().mode("overwrite").saveAsTable("w");
        duckDb.sql("CREATE OR REPLACE TABLE w AS SELECT id, 'x' AS x FROM w");
        assertThat(spark.table("w").where("x = 'x'").count()).isEqualTo(10);
        assertThat(lakehouse.require("w").log().history(10))
                .hasSize(6)
                .allMatch(commit -> commit.writer().contains("Lagoa"));
    }

    @Test
    void otherWritesKeepDeltasMeaning() {
        assertThatThrownBy(() -> auto.range(1).write().saveAsTable("t")).hasMessageContaining("ALREADY_EXISTS");
        auto.range(1).write().mode("ignore").saveAsTable("t");
        assertThatThrownBy(() -> auto.sql("SELECT 'a' AS other")
                        .write()
                        .mode("overwrite")
                        .saveAsTable("t"))
                .isInstanceOf(AnalysisException.class);
        assertThatThrownBy(() -> auto.sql("SELECT 1 AS `a b`").write().saveAsTable("spaced"))
                .hasMessageContaining("DELTA_INVALID_CHARACTERS");
        assertThat(lakehouse.require("t").version()).isZero();

        lagoa.save(auto.table("t"), "d");
        auto.sql("DELETE FROM lakehouse.d WHERE k = 0");
        assertThat(auto.table("d").queryExecution().executedPlan().nodeName()).isEqualTo("DuckDb");
        assertThat(duckDb.table("d").count()).isEqualTo(6);
        assertThat(duckDb.sql("SELECT * FROM d VERSION AS OF 0").count()).isEqualTo(10);
        auto.sql("DROP TABLE d");
        assertThat(auto.catalog().tableExists("lakehouse.d")).isFalse();
        assertThat(lakehouse.tableNames()).doesNotContain("d");
    }

    @Test
    void saveRefusesANameThatWouldHideItsRows(@TempDir Path elsewhere) {
        auto.range(1).write().option("path", elsewhere.toString()).saveAsTable("external");
        assertThatThrownBy(() -> lagoa.save(auto.range(2).toDF(), "External"))
                .hasMessageContaining("outside the lakehouse");
        assertThat(lakehouse.find("external")).isEmpty();
    }

    @Test
    void aTableThatAnotherProgramSavesIsFound() {
        Rows row = new Rows.InMemory(new StructType().add("id", "bigint"), List.of(List.of(7L)));
        lakehouse.write("Outside", row, WriteOptions.replace());
        duckDb.range(1).write().mode("append").saveAsTable("outside");
        assertThat(duckDb.table("outside").count()).isEqualTo(2);
        lakehouse.write("other", row, WriteOptions.replace());
        assertThat(duckDb.sql("SELECT id FROM other").first().getLong(0)).isEqualTo(7);
    }

    @Test
    void anInterruptStopsDuckDb() throws Exception {
        CompletableFuture<Exception> ended = new CompletableFuture<>();
        Dataset<Row> endless = duckDb.sql("SELECT max(id % 7) FROM range(1000000000000)");
        endless.queryExecution().executedPlan();
        Thread thread = new Thread(() -> {
            try {
                endless.collectAsList();
            } catch (Exception e) {
                ended.complete(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        Thread.sleep(500);
        thread.interrupt();
        assertThat(ended.get(1, TimeUnit.MINUTES)).hasMessage("Cancelled.");
    }

    private void assertSame(Function<SparkSession, Object> action) {
        assertThat(action.apply(duckDb)).isEqualTo(action.apply(spark));
    }

    private static void assertDeclined(Dataset<Row> frame, String reason) {
        assertThatThrownBy(frame::collectAsList)
                .hasMessageContaining("DuckDB cannot run this")
                .hasMessageContaining(reason);
    }

    private static String shown(Dataset<Row> frame, int rows) {
        return ((org.apache.spark.sql.classic.Dataset<Row>) frame).showString(rows, 0, false);
    }

    private static SparkSession session(String engine) {
        SparkSession session = lagoa.spark().newSession();
        session.conf().set(PlugIn.ENGINE, engine);
        return session;
    }
}
