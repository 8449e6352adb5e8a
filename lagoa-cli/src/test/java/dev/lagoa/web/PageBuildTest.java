package dev.lagoa.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageBuildTest {
    private static final int ROWS = 200_000;
    private static final int AT_ONCE = 20;

    @TempDir
    private Path folder;

    private TestPage page;

    @BeforeEach
    void start() throws IOException {
        page = new TestPage(folder);
        page.write("lagoa.yaml", "sources:\n  factor: factor.csv\n  other: other.csv\n");
        page.write("factor.csv", "k\n1\n");
        page.write("other.csv", "a\n1\n");
        page.write("tables/scaled.sql", "SELECT id, id * k AS v, k FROM range(" + ROWS + "), factor");
    }

    @AfterEach
    void stop() {
        page.close();
    }

    /** Builds replace the table again and again; each answer must be that of one whole version, and no stale one. */
    @Test
    void twentyQueriesAtOnceDuringBuildsAreAllRight() throws IOException {
        page.build();
        int duringBuilds = 0;
        for (int factor = 2; factor <= 1 + Integer.getInteger("lagoa.builds", 2); factor++) {
            page.write("factor.csv", "k\n" + factor + "\n");
            page.call("build", Map.of());
            while (page.isBuilding()) {
                askAtOnce(Set.of(factor - 1, factor));
                duringBuilds++;
            }
            assertThat(TestPage.fields(page.awaitBuild().get("steps"), "table", "status"))
                    .contains("scaled built");
            askAtOnce(Set.of(factor));
        }
        assertThat(duringBuilds).isPositive();
    }

    @Test
    void buildsAndViewsLeaveNothingInThePagesDatabase() throws IOException {
        page.append("lagoa.yaml", "calendar: {start: 2024-01-01, end: 2024-12-31}\n");
        page.build();
        page.call("source", Map.of("table", "factor"));
        page.call("calendar", Map.of("year", 2024));

        assertThat(page.engines
                        .duckDb()
                        .query(
                                "SELECT function_name FROM duckdb_functions() WHERE function_name LIKE 'lagoa%' UNION ALL SELECT table_name FROM duckdb_tables()",
                                row -> row.getString(1)))
                .isEmpty();
    }

    @Test
    void aBuildSeesNoViewOrSettingOfTheEditors() throws IOException {
        page.write("tables/hour.sql", "SELECT hour(timestamp_seconds(k)) AS h FROM factor TABLESAMPLE (100 PERCENT)");
        page.sql("SET TIME ZONE 'Asia/Tokyo'; CREATE TEMP VIEW factor AS SELECT 7200 AS k");
        assertThat(page.sql("SELECT hour(timestamp_seconds(k)) FROM factor")).containsExactly("11");

        assertThat(TestPage.fields(page.build().get("steps"), "table", "engine"))
                .contains("hour spark");

        assertThat(page.sql("FROM hour")).containsExactly("0");
    }

    @Test
    void aCancelledBuildLeavesTheTablesAndTheNextOneRuns() throws IOException {
        page.write("tables/total.sql", "SELECT 1 AS n");
        page.build();
        page.write("tables/total.sql", "SELECT * FROM (" + TestPage.ENDLESS + ") AS t(n)");
        String id = page.call("build", Map.of()).at("/build/id").asText();
        TestPage.await("the table to start", () -> steps().contains("total building"));

        page.call("cancel", Map.of("id", id));

        assertThat(page.awaitBuild().at("/failure/condition").asText()).isEqualTo("CANCELLED");
        assertThat(page.sql("FROM total")).containsExactly("1");
        page.write("tables/total.sql", "SELECT 2 AS n");
        page.build();
        assertThat(page.sql("FROM total")).containsExactly("2");
    }

    @Test
    void savingAFileRebuildsWhatDependsOnIt() throws IOException {
        page.server.watch();
        page.awaitBuild();

        page.write("factor.csv", "k\n30\n");
        TestPage.await(
                "a build", () -> steps().containsAll(List.of("factor built", "other unchanged", "scaled built")));
        assertThat(page.sql("SELECT max(k) FROM scaled")).containsExactly("30");

        page.write("tables/scaled.sql", "SELECT nothing FROM factor");
        TestPage.await(
                "a failure",
                () -> page.call("status", Map.of())
                        .at("/build/failure/message")
                        .asText()
                        .startsWith("tables/scaled.sql:1"));
        page.write("tables/scaled.sql", "SELECT k + 1 AS next FROM factor");
        TestPage.await("a build", () -> steps().containsAll(List.of("factor unchanged", "scaled built")));
        assertThat(page.sql("FROM scaled")).containsExactly("31");
        assertThat(TestPage.fields(page.call("project", Map.of()).get("runs"), "trigger"))
                .containsOnly("watch");
    }

    @Test
    void saysWhatIsOutOfDateAndListsTheTablesOfABrokenProject() throws IOException {
        page.build();
        page.write("factor.csv", "k\n2\n");
        assertThat(page.call("pending", Map.of()).get("tables"))
                .hasToString("{\"factor\":\"its files changed\",\"scaled\":\"factor would change\"}");

        page.append("lagoa.yaml", "sorces: 1\n");
        JsonNode project = page.call("project", Map.of());
        assertThat(project.at("/problem/message").asText()).startsWith("lagoa.yaml:4");
        assertThat(TestPage.fields(project.get("tables"), "name")).containsExactly("factor", "other", "scaled");
    }

    @Test
    void showsAModelThatItsDataFails() throws IOException {
        page.write("other.csv", "a\n1\n1\n");
        page.append("lagoa.yaml", "model:\n  relationships: [scaled.k -> other.a]\n");
        assertThat(page.call("model", Map.of()).get("unbuilt")).hasSize(3);

        assertThat(page.build().toString()).contains("other.a must be unique");
        assertThat(page.call("model", Map.of()).get("unbuilt")).hasSize(3);

        page.write("lagoa.yaml", "sources:\n  factor: factor.csv\n  other: other.csv\n");
        page.build();
        page.append("lagoa.yaml", "model:\n  relationships: [scaled.k -> other.a]\n");
        String finding = page.build().at("/failure/message").asText();

        JsonNode model = page.call("model", Map.of());
        assertThat(model.at("/problem/message").asText()).contains("other.a").isEqualTo(finding);
        assertThat(model.at("/relationships/0/to/column").asText()).isEqualTo("a");
    }

    private List<String> steps() {
        return TestPage.fields(page.call("status", Map.of()).at("/build/steps"), "table", "status");
    }

    /** Each query is its own, one in ten is for Spark, and each reads the table twice. */
    private void askAtOnce(Set<Integer> factors) {
        List<CompletableFuture<JsonNode>> answers = IntStream.range(0, AT_ONCE)
                .mapToObj(i -> page.start(
                        "sql",
                        Map.of(
                                "sql",
                                "SELECT count(*), sum(v), (SELECT max(k) FROM scaled) FROM scaled %s WHERE id %% %s = %s"
                                        .formatted(i % 10 == 0 ? "TABLESAMPLE (100 PERCENT)" : "", AT_ONCE, i))))
                .toList();
        for (int i = 0; i < AT_ONCE; i++) {
            long count = ROWS / AT_ONCE;
            long sum = count * i + AT_ONCE * count * (count - 1) / 2;
            JsonNode result = TestPage.succeeded(answers.get(i).join()).get("result");
            assertThat(result.get("engine").asText()).isEqualTo(i % 10 == 0 ? "spark" : "duckdb");
            assertThat(TestPage.lines(result.get("grid")))
                    .singleElement()
                    .isIn(factors.stream()
                            .map(k -> count + "," + sum * k + "," + k)
                            .toList());
        }
    }
}
