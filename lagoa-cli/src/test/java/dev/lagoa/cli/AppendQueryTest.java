package dev.lagoa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AppendQueryTest {
    private static final String CALENDAR = "calendar: {start: 2024-01-01, end: 2024-01-31}\n";

    @TempDir
    Path folder;

    private TestProject project;

    private void start(String source, String settings, String sql) throws IOException {
        project = new TestProject(folder);
        configure(source, settings);
        project.csv("data/s_1.csv", "id,d,v 1,2024-01-15,10 2,2024-01-16,20");
        project.csv("names.csv", "id,name 1,Ana 2,Bia 3,Caio");
        project.write("tables/f.sql", sql);
        buildOn(15);
    }

    private void configure(String source, String settings) throws IOException {
        project.write(
                "lagoa.yaml",
                "sources:\n  s: {path: data, mode: %s}\n  names: names.csv\ntables:\n  f: {mode: append%s}\n%s"
                        .formatted(source, settings, CALENDAR));
    }

    private List<String> buildOn(int day) throws IOException {
        return project.build("--today", "2024-01-" + day);
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace"})
    void aNewDayACommentAndANewFileAddOnlyWhatIsNew(String source) throws IOException {
        String sql = "SELECT id, v FROM s JOIN calendario c ON c.Data = s.d";
        start(source, "", sql);
        assertThat(buildOn(16)).containsExactly("calendario");
        project.write("tables/f.sql", "-- Sales.\n" + sql);
        assertThat(buildOn(16)).isEmpty();
        project.csv("data/s_2.csv", "id,d,v 2,2024-01-16,20 3,2024-01-17,30.5");
        buildOn(17);
        assertThat(project.rows("f")).containsExactly("1,10.0", "2,20.0", "2,20.0", "3,30.5");
    }

    @Test
    void columnsThatFollowTheCalendarOrTheClockMakeNoRowNew() throws IOException {
        start("append", "", "SELECT id, c.DataAtual FROM s JOIN calendario c ON c.Data = s.d");
        buildOn(16);
        assertThat(project.sql("SELECT id FROM f WHERE DataAtual NOT LIKE '2024%'"))
                .containsExactly("2");
        assertThat(project.rows("f")).hasSize(2);

        project.sql("DROP TABLE f");
        project.write("tables/f.sql", "SELECT id, now() AS loaded FROM s");
        buildOn(16);
        project.csv("data/s_2.csv", "id,d,v 3,2024-01-17,30");
        buildOn(16);
        assertThat(project.sql("SELECT count(*), count(DISTINCT loaded) FROM f"))
                .containsExactly("3,2");
    }

    @Test
    void aSnapshotAddsOnceADayThroughAnotherQueryToo() throws IOException {
        new TestProject(folder).write("tables/now.sql", "SELECT current_date() AS day, sum(v) AS v FROM s");
        start("replace", "", "SELECT * FROM now");
        buildOn(16);
        project.csv("data/s_1.csv", "id,d,v 1,2024-01-15,5");
        buildOn(16);
        buildOn(15);
        assertThat(project.rows("f")).containsExactly("2024-01-15,30", "2024-01-16,5");
        assertThat(project.refusal("--full-refresh", "--today", "2024-01-16")).contains("erase 1 row of table 'f'");
    }

    @Test
    void aFilterOnTodayKeepsTheRowsThatItHasPassed() throws IOException {
        start("append", "", "SELECT id FROM s WHERE d BETWEEN current_date() - 1 AND current_date()");
        project.csv("data/s_2.csv", "id,d,v 3,2024-01-17,30");
        for (int day = 16; day <= 19; day++) {
            buildOn(day);
        }
        assertThat(project.rows("f")).containsExactly("1", "2", "3");
    }

    @Test
    void anOverwrittenInputThatRepeatsRowsNeedsAKey() throws IOException {
        start("replace", "", "SELECT id, v FROM s");
        project.csv("data/s_1.csv", "id,d,v 3,2024-01-17,30");
        buildOn(15);
        project.csv("data/s_1.csv", "id,d,v 3,2024-01-17,30 4,2024-01-18,40");
        assertThat(project.refusal("--today", "2024-01-15"))
                .contains("s was overwritten", "1 row that the table has", "`key`");
        configure("replace", ", key: id");
        buildOn(15);
        assertThat(project.rows("f")).containsExactly("1,10", "2,20", "3,30", "4,40");
    }

    @Test
    void aFilterOnOneDayKeepsASaleThatLooksLikeYesterdays() throws IOException {
        start("append", "", "SELECT v FROM s WHERE d = current_date()");
        project.csv("data/s_2.csv", "id,d,v 3,2024-01-17,20");
        buildOn(16);
        buildOn(17);
        assertThat(project.rows("f")).containsExactly("10", "20", "20");
    }

    @Test
    void aFilterOnTodayTakesACorrectionAndALookupThatGrows() throws IOException {
        start(
                "append",
                "",
                "SELECT name, d, v FROM s JOIN names USING (id) WHERE d BETWEEN current_date() - 1 AND current_date()");
        project.csv("data/s_1.csv", "id,d,v 1,2024-01-15,11 2,2024-01-16,20");
        buildOn(16);
        project.csv("names.csv", "id,name 1,Ana 2,Bia 4,Davi");
        project.csv("data/s_2.csv", "id,d,v 4,2024-01-17,40");
        buildOn(17);
        assertThat(project.rows("f")).containsExactly("Ana,2024-01-15,11", "Bia,2024-01-16,20", "Davi,2024-01-17,40");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            append  | SELECT name, v FROM names JOIN s USING (id)   | names.csv    | id,name 1,A 2,B                           | names changed
            replace | SELECT id, v FROM s                           | tables/f.sql | SELECT id AS a, v AS b FROM s             | SQL changed
            replace | SELECT v FROM s                               | data/s_1.csv | id,d,v 3,2024-01-17,10 4,2024-01-17,20    | gives 2 rows that the table has
            append  | SELECT sum(v) AS v FROM s WHERE d <= current_date() | names.csv | id,name 1,A                            | no longer gives 1 row
            """)
    void rowsThatMayBeTheStoredOnesAgainStopTheBuild(String source, String sql, String file, String text, String cause)
            throws IOException {
        start(source, "", sql);
        project.write(file, file.endsWith(".csv") ? text.replace(' ', '\n') + "\n" : text);
        assertThat(project.refusal("--today", "2024-01-16")).contains(cause, "`key`");
    }

    @Test
    void aSecondBatchWithTodaysDateOnItStops() throws IOException {
        start("replace", "", "SELECT id, v, current_date() AS loaded FROM s");
        project.csv("data/s_1.csv", "id,d,v 3,2024-01-17,10");
        assertThat(project.refusal("--today", "2024-01-15")).contains("a second batch for today");
    }

    @Test
    void aDatedFileOfAReplacedFolderIsCorrectedAndATableMayStartToAppend() throws IOException {
        project = new TestProject(folder);
        project.write("lagoa.yaml", "sources: {s: data}\n");
        project.write("tables/f.sql", "SELECT * FROM s");
        project.csv("data/2024-01.csv", "id,v 1,10");
        project.build();
        project.write("lagoa.yaml", "sources: {s: data}\ntables: {f: {mode: append}}\n");
        project.csv("data/2024-02.csv", "id,v 2,20");
        project.build();
        project.csv("data/2024-01.csv", "id,v 1,11");
        project.build();
        assertThat(project.rows("f")).containsExactly("1,11", "2,20");
    }

    @Test
    void anUpdateOfTheInputIsNoNewBatch() throws IOException {
        start("append", "", "SELECT sum(v) AS v FROM s");
        project.sql("UPDATE s SET v = 11 WHERE id = 1");
        assertThat(project.tryBuild("--today", "2024-01-15").err()).contains("rows of s changed");
        assertThat(project.rows("f")).containsExactly("30");
    }

    @Test
    void aLookupMayGrowButNotChangeTheStoredRows() throws IOException {
        start("append", "", "SELECT name, v FROM s JOIN names USING (id)");
        project.csv("names.csv", "id,name 1,Ana 2,Bia 4,Davi");
        project.csv("data/s_2.csv", "id,d,v 4,2024-01-17,40");
        buildOn(15);
        assertThat(project.rows("f")).containsExactly("Ana,10", "Bia,20", "Davi,40");
        project.csv("names.csv", "id,name 1,ANA 2,BIA 4,DAVI");
        assertThat(project.refusal("--today", "2024-01-15"))
                .contains("rows of names changed", "no longer gives 3 rows");
    }

    @Test
    void aCorrectionFlowsThroughAndAChangedSumOrFormulaStops() throws IOException {
        start("append", "", "SELECT id, v FROM s");
        project.csv("data/s_1.csv", "id,d,v 1,2024-01-15,11 2,2024-01-16,20");
        buildOn(15);
        assertThat(project.rows("f")).containsExactly("1,11", "2,20");

        project.write("tables/f.sql", "SELECT id, sum(v * 2) AS v FROM s GROUP BY id");
        assertThat(project.refusal("--today", "2024-01-15")).contains("its SQL changed", "--full-refresh");
        project.build("--today", "2024-01-15", "--full-refresh");
        project.csv("data/s_2.csv", "id,d,v 2,2024-01-17,1");
        assertThat(project.refusal("--today", "2024-01-15")).contains("no longer gives 1 row");
        assertThat(project.rows("f")).containsExactly("1,22", "2,40");
    }
}
