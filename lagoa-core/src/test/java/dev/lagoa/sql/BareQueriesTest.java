package dev.lagoa.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.lakehouse.Lakehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries that run before a Spark session has started. */
class BareQueriesTest {
    private final Engines engines = new Engines(EngineSettings.of(EngineChoice.AUTO));

    @TempDir
    Path folder;

    private SqlSession session;

    @BeforeEach
    void open() {
        session = sessionOn(engines);
        elsewhere("CREATE TABLE t AS SELECT 1 AS n");
    }

    @AfterEach
    void close() {
        engines.close();
    }

    @Test
    void aQueryRunAgainFollowsItsTablesRowsAndColumnsAndStartsNoSession() {
        String query = "SELECT *, current_catalog(), current_database() FROM lakehouse.T";
        assertThat(run(query)).containsExactly(List.of(1, "spark_catalog", "default"));
        elsewhere("INSERT OVERWRITE t VALUES (2)");
        assertThat(run(query)).containsExactly(List.of(2, "spark_catalog", "default"));
        elsewhere("CREATE OR REPLACE TABLE t AS SELECT 'a' AS n, 3 AS m");
        assertThat(run(query)).containsExactly(List.of("a", 3, "spark_catalog", "default"));
        for (int n = 4; n < 6; n++) {
            elsewhere("DROP TABLE t");
            elsewhere("CREATE TABLE t AS SELECT " + n + " AS n");
            assertThat(run(query)).containsExactly(List.of(n, "spark_catalog", "default"));
        }
        assertThat(engines.bareAnalyzer()).isPresent();

        elsewhere("DROP TABLE t");
        assertThatThrownBy(() -> run(query)).hasMessageContaining("no table 'T'");
    }

    @Test
    void theClockIsReadAgain() {
        String query = "SELECT min(id) FROM range(unix_micros(now()), unix_micros(now()) + 1)";
        assertThat(run("SELECT TIMESTAMP 'now'")).isNotEqualTo(run("SELECT TIMESTAMP 'now'"));
        assertThat(run(query)).isNotEqualTo(run(query));
    }

    @Test
    void aViewOrASettingMadeLaterIsSeen() {
        String query = "SELECT n, hour(timestamp_seconds(0)) FROM t";
        assertThat(run(query)).containsExactly(List.of(1, 0));
        run("CREATE TEMP VIEW t AS SELECT 7 AS n");
        run("SET TIME ZONE '+03:00'");
        assertThat(run(query)).containsExactly(List.of(7, 3));
    }

    @Test
    void sparkRunsWhatDuckDbDeclinesAndReadsATablesOptions() {
        assertThat(run("SELECT approx_count_distinct(n) FROM t")).containsExactly(List.of(1L));
        elsewhere("INSERT OVERWRITE t VALUES (2)");
        try (Engines fresh = new Engines(EngineSettings.of(EngineChoice.AUTO))) {
            assertThat(run("SELECT * FROM t WITH (versionAsOf = 0)", fresh)).containsExactly(List.of(1));
        }
    }

    @Test
    void theMachinesZoneDoesNotCountAndTheUsersSettingsDo() {
        String query = "SELECT hour(timestamp_seconds(0)), CAST('x' AS INT) IS NULL FROM t";
        Map<String, String> tokyo = Map.of("spark.sql.session.timeZone", "Asia/Tokyo");
        TimeZone machine = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/Sao_Paulo"));
        try (Engines lenient = new Engines(new EngineSettings(EngineChoice.DUCKDB, Optional.empty(), Map.of(), false));
                Engines zoned = new Engines(new EngineSettings(EngineChoice.DUCKDB, Optional.empty(), tokyo, false))) {
            assertThat(run(query, lenient)).containsExactly(List.of(0, true));
            assertThat(run(query, zoned)).containsExactly(List.of(9, true));
            assertThatThrownBy(() -> run(query)).hasMessageContaining("CAST_INVALID_INPUT");
        } finally {
            TimeZone.setDefault(machine);
        }
    }

    private SqlSession sessionOn(Engines on) {
        return new SqlSession(Lakehouse.open(folder.toString(), on));
    }

    private void elsewhere(String sql) {
        try (Engines other = new Engines(EngineSettings.of(EngineChoice.AUTO))) {
            run(sql, other);
        }
    }

    private List<List<Object>> run(String sql, Engines on) {
        return sessionOn(on).prepare(sql).read(on::collect);
    }

    private List<List<Object>> run(String sql) {
        return session.prepare(sql).read(engines::collect);
    }
}
