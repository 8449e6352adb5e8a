package dev.lagoa.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lagoa.cli.Cli;
import dev.lagoa.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildCommandTest {
    @TempDir
    Path project;

    @BeforeEach
    void writeProject() throws IOException {
        write("lagoa.yaml", "sources:\n  sales: sales.csv\n  shops: shops.csv\n");
        write("sales.csv", "shop,units\na,1\na,NA\nb,4\n");
        write("shops.csv", "shop,region\na,North\nb,South\n");
        write(
                "tables/a_totals.sql",
                "SELECT region, sum(units) AS units, current_date() AS today\nFROM lakehouse.Joined GROUP BY region;");
        write(
                "tables/joined.sql",
                "WITH a_totals AS (SELECT * FROM sales)\nSELECT * FROM a_totals JOIN shops USING (shop)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "spark"})
    void buildsTablesInTheOrderOfWhatTheyRead(String engine) throws IOException {
        JsonNode tables = json(Cli.run(
                        "build", project, "--engine", engine, "--today", "2001-02-03", "--format", "json"))
                .get("tables");

        assertThat(tables.findValuesAsText("name")).containsExactly("sales", "shops", "joined", "a_totals");
        assertThat(tables.get(3).toString())
                .isEqualTo("{\"name\":\"a_totals\",\"status\":\"built\",\"engine\":\"" + engine
                        + "\",\"rows\":2,\"version\":0}");
        assertThat(sql("SELECT * FROM a_totals ORDER BY region"))
                .isEqualTo("region,units,today\nNorth,1,2001-02-03\nSouth,4,2001-02-03\n");
    }

    @Test
    void whatDuckDbDeclinesRunsOnSparkUnlessDuckDbWasAskedFor() throws IOException {
        write("tables/odd.sql", "SELECT approx_count_distinct(shop) AS shops FROM joined");

        assertThat(Cli.run("build", project, "--engine", "duckdb").err())
                .contains("tables/odd.sql: DuckDB cannot run this: it has no rule for approx_count_distinct");
        assertThat(Cli.run("build", project).err()).contains("Spark runs it");
        assertThat(sql("SELECT * FROM odd")).isEqualTo("shops\n2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            lagoa.yaml        | name: x\\nsorces:                            | lagoa.yaml:2: unknown key 'sorces'. Did you mean 'sources'?
            tables/joined.sql | SELECT *\\nFROM sale                         | tables/joined.sql:2: there is no table 'sale'. Did you mean 'sales'?
            tables/joined.sql | SELECT shop,\\n\\nunit FROM sales            | tables/joined.sql:3: [UNRESOLVED_COLUMN.WITH_SUGGESTION]
            tables/joined.sql | SELECT 1\\nFROM sales WHERE (                | tables/joined.sql:2: [PARSE_SYNTAX_ERROR]
            tables/joined.sql | SELECT (SELECT 1\\nFROM a_totals) AS x       | tables/joined.sql:2: these tables read each other in a cycle: a_totals -> joined -> a_totals
            tables/joined.sql | DROP TABLE sales                             | tables/joined.sql: the file must hold one query
            tables/Sales.sql  | SELECT 1 AS one                              | tables/Sales.sql: table 'Sales' is also made by lagoa.yaml:2
            """)
    void aMistakeInTheProjectNamesItsLineAndChangesNoTable(String file, String text, String message)
            throws IOException {
        Cli.run("build", project);
        String before = tables();
        write("sales.csv", "shop,units\nb,9\n");
        write(file, text.replace("\\n", "\n"));

        Cli failed = Cli.run("build", project);

        assertThat(failed.exitCode()).isEqualTo(1);
        assertThat(failed.err()).contains(message).doesNotContain("\tat ");
        assertThat(tables()).isEqualTo(before);
    }

    @Test
    void aTableThatFailsOnItsDataKeepsItsRowsAndStopsThoseThatReadIt() throws IOException {
        Cli.run("build", project);
        write("sales.csv", "shop,units\na,1\nb\nb,4\n");

        Cli failed = Cli.run("build", project, "--format", "json");

        assertThat(failed.exitCode()).isEqualTo(1);
        assertThat(failed.err()).contains("sales.csv, line 3");
        assertThat(new ObjectMapper().readTree(failed.out()).get("tables").findValuesAsText("status"))
                .startsWith("failed")
                .endsWith("skipped", "skipped");
        assertThat(sql("SELECT count(*) AS n FROM sales")).isEqualTo("n\n3\n");
    }

    @Test
    void theReferenceProjectGivesTheNotebooksFigures() throws IOException {
        FileUtils.cleanDirectory(project.toFile());
        FileUtils.copyDirectory(Prerequisites.shared("projects/flights").toFile(), project.toFile());
        json(Cli.run("build", project, "--engine", "duckdb", "--today", "2026-12-31", "--format", "json"));

        assertThat(sql("""
                SELECT count(*) AS n, max(duration_hrs) FILTER (WHERE origin = 'SEA') AS longest,
                       min(distance) FILTER (WHERE origin = 'PDX') AS shortest,
                       avg(air_time) FILTER (WHERE carrier = 'DL' AND origin = 'SEA') AS mean, round(sum(duration_hrs), 6) AS hours,
                       round(stddev(dep_delay) FILTER (WHERE month = 4 AND dest = 'PHX'), 10) AS sd FROM legs""")).endsWith("\n10000,6.816666666666666,106,188.20689655172413,25289.6,15.0033800335\n");
    }

    private void write(String file, String text) throws IOException {
        FileUtils.writeStringToFile(project.resolve(file).toFile(), text, UTF_8);
    }

    private String sql(String query) {
        return Cli.run("sql", query, "--format", "csv", "--lakehouse", project.resolve("lakehouse"))
                .out();
    }

    private String tables() {
        return Cli.run("tables", "--lakehouse", project.resolve("lakehouse")).out();
    }

    private static JsonNode json(Cli run) throws IOException {
        assertThat(run.exitCode()).as(run.err()).isZero();
        return new ObjectMapper().readTree(run.out());
    }
}
