package dev.lagoa.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.error.Failures;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.write.WriteOptions;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Views, settings, listings and drops that start no Spark session must give what a session gives. */
class BareCommandsTest {
    private static final String WITH_NO_SESSION = """
        SHOW TABLES; SHOW TABLES IN lakehouse LIKE 's*|x'; SHOW COLUMNS IN Sales; DESCRIBE lakehouse.sales; DESC other;
        CREATE TEMP VIEW Big AS SELECT id, p, id + 1, timestamp_seconds(id) AS at FROM sales WHERE id > 0;
        CREATE TEMPORARY VIEW named (a, b) AS WITH w AS (FROM big) SELECT id, hour(at) FROM w WHERE id IN (SELECT id FROM BIG);
        SET TIME ZONE '+03:00'; SET spark.sql.session.timeZone; SET spark.sql.ansi.enabled = false;
        SET spark.sql.shuffle.partitions=7;
        SELECT *, hour(timestamp_seconds(0)), CAST('x' AS INT) FROM named ORDER BY a; FROM big ORDER BY 1;
        SHOW VIEWS; SHOW VIEWS LIKE 'n*'; SHOW TABLES; SHOW COLUMNS FROM big; DESCRIBE named; DESCRIBE QUERY SELECT * FROM big;
        CREATE OR REPLACE TEMP VIEW big AS SELECT id, timestamp_seconds(3600) AS at FROM sales; FROM named ORDER BY a;
        CREATE TEMP VIEW other AS SELECT 'a view' AS what; FROM other; FROM lakehouse.other;
        DROP TABLE other; FROM other; DROP TABLE other; DROP TABLE IF EXISTS other; DROP VIEW IF EXISTS other;
        CREATE TEMP VIEW gone AS SELECT 1; DROP VIEW GONE;
        CREATE TABLE made USING DELTA AS SELECT a, b + 1 FROM named; INSERT INTO made SELECT * FROM made; DESCRIBE made;
        CREATE TABLE IF NOT EXISTS made AS SELECT 1; FROM made ORDER BY a; CREATE OR REPLACE TABLE made AS SELECT NULL AS x; FROM made;
        ALTER TABLE sales ADD COLUMN note STRING COMMENT 'why'; DESCRIBE sales; SHOW TABLES""";

    /** The first of these starts the session, which must hold the views and settings. */
    private static final String WITH_A_SESSION = """
        INSERT INTO made SELECT approx_count_distinct(a) FROM named; FROM made ORDER BY x;
        CREATE TEMP VIEW big AS SELECT 1; SHOW VIEWS; SET spark.sql.shuffle.partitions;
        SELECT approx_count_distinct(a), max(b), hour(timestamp_seconds(0)) FROM named;
        CREATE OR REPLACE TEMP VIEW big AS FROM named; DROP VIEW sales; DROP TABLE other""";

    @TempDir
    Path folder;

    @Test
    void theyGiveWhatASessionGives() {
        SoftAssertions softly = new SoftAssertions();
        try (Engines bare = new Engines(EngineSettings.of(EngineChoice.AUTO));
                Engines spark = new Engines(EngineSettings.of(EngineChoice.SPARK))) {
            SqlSession ours = new SqlSession(Lakehouse.open(filled("ours", bare), bare));
            SqlSession sparks = new SqlSession(Lakehouse.open(filled("sparks", bare), spark));
            for (SqlScript.Part part : SqlScript.split(WITH_NO_SESSION)) {
                softly.assertThat(outcome(part.sql(), ours, bare))
                        .as(part.sql())
                        .isEqualTo(outcome(part.sql(), sparks, spark))
                        .doesNotStartWith("fails");
                softly.assertThat(bare.bareAnalyzer())
                        .as("no session after " + part.sql())
                        .isPresent();
            }
            softly.assertThat(transcript(WITH_A_SESSION, ours, bare))
                    .containsExactlyElementsOf(transcript(WITH_A_SESSION, sparks, spark));
        }
        softly.assertAll();
        assertThat(folder.resolve("ours/Tables/other")).doesNotExist();
    }

    @Test
    void nothingPassesToOtherEnginesOnTheThreadAndAViewReadsTheClockAgain() {
        try (Engines first = new Engines(EngineSettings.of(EngineChoice.AUTO));
                Engines second = new Engines(EngineSettings.of(EngineChoice.AUTO))) {
            SqlSession session = new SqlSession(Lakehouse.open(folder.toString(), first));
            List<String> steps = transcript(
                    "SET spark.sql.legacy.timeParserPolicy = LEGACY; CREATE TEMP VIEW v AS SELECT TIMESTAMP 'now' AS at; FROM v; FROM v",
                    session,
                    first);
            assertThat(steps).doesNotHaveDuplicates();
            assertThat(second.activateSettings().contains("spark.sql.legacy.timeParserPolicy"))
                    .isFalse();
            assertThat(second.draft().state().views()).isEmpty();
        }
    }

    private String filled(String name, Engines engines) {
        Lakehouse lakehouse = Lakehouse.open(folder.resolve(name).toString(), engines);
        StructType columns = new StructType().add("p", "string").add("id", "int", true, "the key");
        Rows rows = new Rows.InMemory(columns, List.of(List.of("a", 0), List.of("b", 1), List.of("b", 2)));
        lakehouse.write("Sales", rows, WriteOptions.replace().partitionedBy(List.of("p")));
        lakehouse.write("other", rows.slice(0, 1), WriteOptions.replace());
        return lakehouse.location();
    }

    private static List<String> transcript(String script, SqlSession session, Engines engines) {
        return SqlScript.split(script).stream()
                .map(part -> part.sql() + " " + outcome(part.sql(), session, engines))
                .toList();
    }

    private static String outcome(String sql, SqlSession session, Engines engines) {
        try {
            return session.prepare(sql).read(rows -> rows.schema().toDDL() + " " + engines.collect(rows));
        } catch (Exception failure) {
            return "fails with " + Failures.explain(failure).condition();
        }
    }
}
