package dev.lagoa.cli.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.cli.Cli;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
    @TempDir
    Path folder;

    @Test
    void printsTheGridOfSparksShow() {
        String query =
                "SELECT 'São\\n日本' AS `a b`, 1e7 AS d, 0.00000001 AS m, NULL AS n, array(1, NULL) AS l, map('k', X'01') AS p, "
                        + "struct(DATE '2024-02-29', TIMESTAMP '2024-02-29 01:02:03.5') AS s, INTERVAL 1 DAY AS i";
        String shown = ((org.apache.spark.sql.classic.Dataset<Row>)
                        TestEngines.spark().spark().sql(query))
                .showString(20, 1000, false);

        assertThat(sql(query, "--engine", "duckdb").out()).isEqualTo(shown);
    }

    @Test
    void aQueryMayStartWithAComment() {
        assertThat(sql("-- the total\nSELECT 1 AS n", "--format", "csv").out()).isEqualTo("n\n1\n");
    }

    @Test
    void jsonHasALineForEachStatementAndGoesOnWhenAsked() {
        Cli run = sql(
                "SELECT 1 / id AS x FROM range(2); SELECT ';' AS t, double('NaN') AS d, 12345678901234567890.10 AS m -- ;",
                "--format",
                "json",
                "--keep-going");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out().lines().toList())
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("{\"error\":{\"condition\":\"DIVIDE_BY_ZERO\""),
                        second -> assertThat(second)
                                .endsWith("\"rows\":[[\";\",\"NaN\",12345678901234567890.10]],\"engine\":\"duckdb\"}"));
    }

    @Test
    void writesRunOnDuckDbUnlessItDeclinesThem() {
        Cli fast = sql("""
                CREATE TABLE Vendas AS SELECT id, 'a' AS `a name` FROM range(3);
                INSERT INTO lakehouse.vendas (id) VALUES (3);
                CREATE GLOBAL TEMP VIEW more AS SELECT id + 10, a_name FROM vendas WHERE id > 2;
                INSERT INTO vendas SELECT * FROM global_temp.more;
                CREATE TABLE IF NOT EXISTS vendas AS SELECT 1 AS other""", "--engine", "duckdb");
        assertThat(fast.exitCode()).as(fast.err()).isZero();
        assertThat(sql("CREATE TABLE vendas AS SELECT 1 AS x").err()).contains("already exists");
        assertThat(sql("UPDATE vendas SET a_name = uuid()", "--engine", "duckdb")
                        .err())
                .contains("DuckDB cannot run this");

        Cli slow = sql("""
                UPDATE vendas SET a_name = 'u' WHERE id = 0;
                DELETE FROM vendas WHERE id = 1;
                MERGE INTO vendas v USING (SELECT 2 AS id UNION ALL SELECT 7) s ON v.id = s.id
                  WHEN MATCHED THEN UPDATE SET a_name = 'm' WHEN NOT MATCHED THEN INSERT (id, a_name) VALUES (s.id, 'i');
                DESCRIBE vendas; SHOW TABLES;
                SELECT * FROM vendas ORDER BY id;
                INSERT OVERWRITE vendas SELECT count(*), 'old' FROM vendas VERSION AS OF 0;
                SELECT * FROM vendas; DROP TABLE vendas""", "--format", "csv");

        assertThat(slow.out())
                .as(slow.err())
                .contains("a_name,string,")
                .endsWith("id,a_name\n0,u\n2,m\n3,\n7,i\n13,\nid,a_name\n3,old\n");
        assertThat(folder.resolve("Tables")).isEmptyDirectory();
    }

    @Test
    void explainSaysWhichEngineAndWhyAndRunsNothing() {
        Cli run = sql(
                "CREATE TEMP VIEW v AS SELECT * FROM range(2); CREATE TABLE t AS SELECT * FROM v; SELECT rand() FROM v",
                "--explain");

        assertThat(run.out())
                .contains("DuckDB would run this")
                .contains("Spark would run this, not DuckDB: it has no rule for rand");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void explainNamesWhatGoesRowByRow() {
        String query = "SELECT upper(soundex(s)), initcap(s) FROM VALUES ('a') AS t(s)";

        assertThat(sql(query, "--explain").out().lines().filter(line -> line.startsWith("Row by row")))
                .containsExactly("Row by row, through Spark's code: soundex(s)");
        assertThat(Cli.run("sql", query, "--explain", "--format", "json", "--lakehouse", folder)
                        .out())
                .contains("\"row_by_row\":[\"soundex(s)\"]");
    }

    @Test
    void aFailureInAFileNamesItsLine() throws IOException {
        Path file = Files.writeString(folder.resolve("script.sql"), "SELECT 1;\n\nSELECT 1,\n  nope;\nSELECT 'never'");

        Cli run = Cli.run("sql", "-f", file, "--lakehouse", folder);

        assertThat(run.err()).contains("script.sql:4: [UNRESOLVED_COLUMN");
        assertThat(run.out()).doesNotContain("never");
    }

    @Test
    void tablesAndDescribeShowWhatIsStored() {
        sql("CREATE TABLE t AS SELECT id AS `Preço (R$)` FROM range(5)");

        assertThat(Cli.run("tables", "--lakehouse", folder, "--format", "csv").out())
                .contains("\nt,5,");
        assertThat(Cli.run("describe", "T", "--lakehouse", folder, "--format", "csv")
                        .out())
                .isEqualTo("name,type,header\nPreço__R$_,bigint,Preço (R$)\n");
        assertThat(Cli.run("describe", "tt", "--lakehouse", folder).err()).contains("Did you mean 't'?");
    }

    @Test
    void csvShowsTimesInTheSessionsZone() {
        assertThat(sql(
                                "SELECT TIMESTAMP '2024-01-01 01:00:00Z' AS t",
                                "--format",
                                "csv",
                                "--conf",
                                "spark.sql.session.timeZone=America/Sao_Paulo")
                        .out())
                .isEqualTo("t\n2023-12-31 22:00:00\n");
    }

    @Test
    void completionKnowsTheCommandsAndTheirOptions() {
        assertThat(Cli.run("completion").out()).contains("function _picocli_lagoa_build()", "--full-refresh");
    }

    @Test
    void aDatabaseThatWouldBeDeletedIsRefused() {
        Cli run = sql("CREATE DATABASE IF NOT EXISTS lakehouse; SELECT 'reached'; CREATE DATABASE silver");

        assertThat(run.out()).contains("reached");
        assertThat(run.err()).contains("'silver' would be lost");
    }

    private Cli sql(String script, String... options) {
        return Cli.run(Stream.concat(Stream.of("sql", script, "--lakehouse", folder.toString()), Arrays.stream(options))
                .toArray());
    }
}
