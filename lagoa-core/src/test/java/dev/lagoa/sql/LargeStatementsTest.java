package dev.lagoa.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.testing.TestEngines;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each statement gets an answer or a refusal. Without the limits, most of these would run for minutes. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LargeStatementsTest {
    private static final String ONE_ROW = " FROM range(1, 2)";

    @TempDir
    Path folder;

    static Stream<Arguments> refused() {
        String doubling = IntStream.range(0, 30)
                .mapToObj(i -> ", c%d AS (SELECT id FROM c%d JOIN c%2$d b USING (id))".formatted(i + 1, i))
                .collect(joining());
        return Stream.of(
                argumentSet("sum", "SELECT " + chain("id", " + ", 5_000) + ONE_ROW, "500 operators"),
                argumentSet("view", "CREATE VIEW v AS SELECT " + chain("id", " + ", 5_000) + ONE_ROW, "500 operators"),
                argumentSet("explain", "EXPLAIN SELECT " + chain("id", " + ", 5_000) + ONE_ROW, "500 operators"),
                argumentSet("brackets", "SELECT " + nested("(", "1", ")", 5_000), "200 levels"),
                argumentSet("case", "SELECT " + nested("case when true then ", "1", " end", 5_000), "200 levels"),
                argumentSet("subqueries", nested("SELECT * FROM (", "SELECT 1", ")", 5_000), "200 levels"),
                argumentSet("or", "SELECT " + chain("id = %d", " OR ", 10_000) + ONE_ROW, "20,000 operators"),
                argumentSet("in", "SELECT 1 IN (" + chain("%d", ",", 50_001) + ")", "50,000 values"),
                argumentSet("words", "VALUES " + chain("(1)", ",", 130_000), "500,000 words"),
                argumentSet("union", chain("SELECT %d", " UNION ALL ", 1_500), "1,000 uses of UNION"),
                argumentSet("joins", "SELECT 1 FROM " + chain("range(1) t%d", ", ", 300), "150 joins"),
                argumentSet("with", "WITH c0 AS (SELECT 1 AS id)" + doubling + " FROM c30", "5,000 reads"),
                argumentSet(
                        "cube",
                        "SELECT 1" + ONE_ROW + " GROUP BY CUBE (" + chain("id + %d", ",", 25) + ")",
                        "12 columns"),
                argumentSet("not", "SELECT " + "NOT ".repeat(100_000) + "true", "The statement"),
                argumentSet("steps", "SELECT " + nested("nvl(", "id", ", 0)", 150) + ONE_ROW, "build on each other"));
    }

    @ParameterizedTest(name = "{argumentSetName}")
    @MethodSource
    void refused(String sql, String reason) {
        try (Engines withNoSession = new Engines(EngineSettings.of(EngineChoice.AUTO))) {
            for (Engines engines : List.of(withNoSession, started())) {
                assertThatThrownBy(() -> session(engines).prepare(sql))
                        .isInstanceOfSatisfying(
                                LagoaException.class,
                                failure -> assertThat(failure.condition()).endsWith("TOO_COMPLEX"))
                        .hasMessageContaining(reason);
            }
        }
    }

    static Stream<Arguments> answered() {
        return Stream.of(
                argumentSet("sum", "SELECT " + chain("id", " + ", 450) + ONE_ROW, 450, "duckdb"),
                argumentSet("brackets", "SELECT " + nested("(", "id", " + 1)", 200) + ONE_ROW, 201, "duckdb"),
                argumentSet("brackets in a text", "SELECT 0L + length('" + "(".repeat(900) + "')", 900, "duckdb"),
                argumentSet(
                        "or",
                        "SELECT count(*) FROM range(900, 2000) WHERE " + chain("(id = %d)", " OR ", 1_000),
                        100,
                        "duckdb"),
                argumentSet(
                        "union",
                        "SELECT sum(n) FROM (" + chain("SELECT 2 AS n", " UNION ALL ", 1_000) + ")",
                        2_000,
                        "duckdb"),
                argumentSet("nullif", "SELECT " + nested("nullif(", "id", ", 7)", 40) + ONE_ROW, 1, "spark"));
    }

    @ParameterizedTest(name = "{argumentSetName}")
    @MethodSource
    void answered(String sql, long value, String engine) {
        Engines engines = started();
        List<Object> answer = session(engines).prepare(sql).read(rows -> List.of(rows.engine(), engines.collect(rows)));
        assertThat(answer).containsExactly(engine, List.of(List.of(value)));
    }

    private static Engines started() {
        Engines engines = TestEngines.of(EngineChoice.AUTO);
        engines.spark();
        return engines;
    }

    private SqlSession session(Engines engines) {
        return new SqlSession(Lakehouse.open(folder.toString(), engines));
    }

    private static String chain(String term, String separator, int count) {
        return IntStream.range(0, count).mapToObj(term::formatted).collect(joining(separator));
    }

    private static String nested(String open, String middle, String close, int depth) {
        return open.repeat(depth) + middle + close.repeat(depth);
    }
}
