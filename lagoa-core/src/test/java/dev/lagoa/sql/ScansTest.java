package dev.lagoa.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.lakehouse.Lakehouse;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What DuckDB reads of Delta tables and Parquet files, and what it leaves to Spark. */
class ScansTest {
    private final Engines engines = new Engines(EngineSettings.of(EngineChoice.AUTO));

    @TempDir
    Path folder;

    private SqlSession session;

    @BeforeEach
    void open() {
        session = new SqlSession(Lakehouse.open(folder.toString(), engines));
    }

    @AfterEach
    void close() {
        engines.close();
    }

    @Test
    void statisticsSkipFilesAndTimeTravelReadsOldOnes() {
        for (int i = 0; i < 3; i++) {
            run((i == 0 ? "CREATE TABLE t AS" : "INSERT INTO t")
                    + " SELECT id, concat('k', id) AS k FROM range(%d, %d)".formatted(10 * i, 10 * i + 10));
        }

        assertThat(filesRead("SELECT * FROM t")).isEqualTo(3);
        assertThat(filesRead("SELECT * FROM t WHERE id BETWEEN 12 AND 14")).isEqualTo(1);
        assertThat(filesRead("SELECT * FROM t JOIN range(5) r USING (id) WHERE k IN ('k10', 'k19') AND 9 < t.id"))
                .isEqualTo(1);
        assertThat(onDuckDb("SELECT count(*) FROM (SELECT * FROM t ORDER BY id LIMIT 11) WHERE id >= 10"))
                .containsExactly(List.of(1L));
        assertThat(onDuckDb("SELECT count(*) FROM t VERSION AS OF 1")).containsExactly(List.of(20L));
    }

    @Test
    void partitionValuesSkipFiles() {
        run(
                "CREATE TABLE t PARTITIONED BY (p, d) AS SELECT * FROM VALUES (1, 'a/b%', DATE '2024-01-01'), (2, NULL, DATE '2024-01-02'), (3, 'c', NULL) AS v(n, p, d)");

        assertThat(filesRead("SELECT * FROM t WHERE p = 'a/b%'")).isEqualTo(1);
        assertThat(onDuckDb("SELECT n, p FROM t WHERE d > '2023-12-31' ORDER BY n"))
                .containsExactly(List.of(1, "a/b%"), Arrays.asList(2, null));
    }

    @Test
    void parquetFilesTakeTheirPartitionsFromSparkAlone() {
        Path files = folder.resolve("ano=2024").resolve("vendas");
        session.spark()
                .sql("SELECT 1999 AS ano, 7 AS mes")
                .write()
                .partitionBy("mes")
                .parquet(files.toString());

        assertThat(onDuckDb("SELECT * FROM parquet.`" + files + "`")).containsExactly(List.of(1999, 7));
    }

    @Test
    void ancientDatesFromAnOldSparkAreLeftToSpark() {
        run("SET spark.sql.parquet.datetimeRebaseModeInWrite = LEGACY");
        session.spark()
                .sql("SELECT DATE '1000-01-01' AS d")
                .write()
                .parquet(folder.resolve("old").toString());
        run("RESET spark.sql.parquet.datetimeRebaseModeInWrite");
        String query = "SELECT * FROM parquet.`" + folder.resolve("old") + "`";

        assertThat(session.prepare(query).route().detail()).contains("calendar of Spark 2");
        assertThat(run(query)).containsExactly(List.of(LocalDate.of(1000, 1, 1)));
    }

    @Test
    void filesThatDisagreeOnATypeAreLeftToSpark() {
        String files = folder.resolve("mixed").toString();
        session.spark().sql("SELECT 1 AS x").write().parquet(files);
        session.spark().sql("SELECT 1.5D AS x").write().mode("append").parquet(files);

        assertThat(session.prepare("SELECT * FROM parquet.`" + files + "`")
                        .route()
                        .engine())
                .isEqualTo("spark");
    }

    private long filesRead(String query) {
        return Pattern.compile("\\.parquet'")
                .matcher(session.prepare(query).route().detail())
                .results()
                .count();
    }

    private List<List<Object>> onDuckDb(String query) {
        assertThat(session.prepare(query).route().engine()).isEqualTo("duckdb");
        return run(query);
    }

    private List<List<Object>> run(String sql) {
        return session.prepare(sql).read(engines::collect);
    }
}
