package dev.lagoa.cli.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lagoa.cli.Cli;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.write.WriteOptions;
import dev.lagoa.testing.Prerequisites;
import dev.lagoa.testing.TestEngines;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarCommandTest {
    @TempDir
    Path folder;

    @Test
    void printsTheReferenceCalendar() throws IOException {
        String expected = Files.readString(Prerequisites.shared("data/calendar/calendario_expected.csv"));
        Cli run = Cli.run(
                "calendar",
                "--start",
                "2020-01-01",
                "--future-years",
                5,
                "--today",
                "2026-12-31",
                "--fiscal-start-month",
                4,
                "--holidays",
                "BR-SP/São Paulo",
                "--observe",
                "customary",
                "--format",
                "csv");
        assertThat(run.out()).isEqualTo(expected);
    }

    @Test
    void byDefaultItRunsFrom2020ToTheFifthYearAhead() {
        List<String> lines = Cli.run("calendar", "--today", "2024-02-29", "--format", "csv")
                .out()
                .lines()
                .toList();
        assertThat(lines.get(1)).startsWith("2020-01-01,Confraternização Universal,1,");
        assertThat(lines.get(lines.size() - 1)).startsWith("2029-12-31,,0,");
    }

    @Test
    void everySettingHasItsOption() {
        Cli run = Cli.run(
                "calendar",
                "--start",
                "2024-02-04",
                "--end",
                "2024-02-04",
                "--locale",
                "en",
                "--weekend",
                "fri,sábado",
                "--first-weekday",
                "sunday",
                "--fiscal-start-month",
                2,
                "--fiscal-year-name",
                "end",
                "--week-pattern",
                "4-5-4",
                "--retail-year-end",
                "nearest",
                "--closing-start-day",
                3,
                "--columns",
                "key",
                "--format",
                "csv");
        assertThat(run.out())
                .contains(
                        "DateKey,RetailYear",
                        ",1,Sunday,Sun,5,2024,202405,W05-2024,0,1,",
                        ",20240204,2025,1,",
                        "W01-2025",
                        "Mar/24");
    }

    @Test
    void savingReplacesACalendarAndNoOtherTable() {
        Lakehouse lakehouse = Lakehouse.open(folder.toString(), TestEngines.duckDb());
        lakehouse.write(
                "vendas",
                new Rows.InMemory(new StructType().add("Data", DataTypes.DateType), List.of()),
                WriteOptions.replace());

        assertThat(Cli.run("calendar", "--time-of-day", "--table", "datas", "--lakehouse", folder)
                        .err())
                .contains("Saved 1440 rows");
        assertThat(Cli.run("calendar", "--end", "2020-12-31", "--table", "datas", "--lakehouse", folder)
                        .exitCode())
                .isZero();
        assertThat(lakehouse.require("datas").rowCount()).hasValue(366);
        assertThat(Cli.run("calendar", "--table", "vendas", "--lakehouse", folder)
                        .err())
                .contains("is not a calendar");
        assertThat(lakehouse.require("vendas").version()).isZero();
    }

    @Test
    void outputWritesAFileAndPrintsNothing() {
        Path file = folder.resolve("calendario.jsonl");
        assertThat(Cli.run("calendar", "--end", "2020-01-02", "--output", file).out())
                .isEmpty();
        assertThat(file).content(StandardCharsets.UTF_8).hasLineCount(2).contains("\"Data\":\"2020-01-02\"");
    }

    @Test
    void ownDaysAreReadAsExcelSavesThemInBrazil() throws IOException {
        Path file = Files.writeString(
                folder.resolve("feriados [2025].csv"),
                "Data;Descrição;Tipo;Anual;Obs.\r\n02/05/2025;Ponte;;;RH\r\n03/05/2025;Inventário;Útil;não;\r\n04/05/2019;Fundação;folga;sim;\r\n;;;;\r\n",
                Charset.forName("windows-1252"));

        Cli run = Cli.run(
                "calendar", "--start", "2025-05-02", "--end", "2025-05-04", "--holidays-file", file, "--format", "csv");

        assertThat(run.out().lines().skip(1).map(line -> line.split(",")))
                .extracting(cells -> cells[1], cells -> cells[21])
                .containsExactly(tuple("Ponte", "0"), tuple("", "1"), tuple("Fundação", "0"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            date,name~02/05/2025,Bridge                 | Write the dates as 2026-04-20
            date,name~2025-05-02,A~2025-02-30,B         | 2025-02-30
            date,name,until~2025-05-02,A,2025-05-09     | 'until' has no use
            date,name,type~2025-05-02,A,half            | off or work
            date,name~2025-05-02,A~,B                   | 'B' has no date
            date~2025-05-02                             | has no name
            """)
    void aDoubtfulHolidaysFileIsRefused(String lines, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("days.csv"), lines.replace('~', '\n') + "\n");
        Cli run = Cli.run("holidays", 2025, "--locale", "en", "--holidays-file", file);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("days.csv", message);
    }

    @Test
    void holidaysListsAYearWithItsLaws() {
        assertThat(Cli.run("holidays", 2023, "--holidays", "BR-SP", "--format", "csv")
                        .out()
                        .lines())
                .hasSize(15)
                .contains("2023-11-20,Segunda-feira,Consciência Negra,state,public,Lei estadual 17.746/2023");
    }

    @ParameterizedTest
    @CsvSource({
        "calendar --holidays BR-SO,BR-SP",
        "calendar --start 31/12/2024,2024-12-31",
        "calendar --locale fr,pt-BR",
        "calendar --start 2025-01-01 --end 2024-01-01,before its start",
        "calendar --end 9999-12-31,2999",
        "holidays 24,1583"
    })
    void aBadOptionIsWrongUsage(String command, String message) {
        Cli run = Cli.run((Object[]) command.split(" "));
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err().lines().findFirst()).get().asString().contains(message);
    }
}
