package dev.lagoa.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagoa.calendar.layout.Layout;
import dev.lagoa.calendar.layout.TimeTable;
import dev.lagoa.calendar.periods.FiscalYear;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Names;
import java.io.IOException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DateTableTest {
    private static final LocalDate TODAY = LocalDate.of(2025, 3, 12);

    @Test
    void theStandardColumnsEqualTheReferenceCalendar() throws IOException {
        CalendarSettings settings = CalendarSettings.builder()
                .fiscalStart(Month.APRIL)
                .place(Place.of("BR-SP/São Paulo"))
                .observance(Observance.CUSTOMARY)
                .build();
        List<String> lines = new ArrayList<>(
                List.of(String.join(",", DateTable.layout(settings).names())));
        new DateTable(settings, LocalDate.of(2020, 1, 1), LocalDate.of(2031, 12, 31), LocalDate.of(2026, 12, 31))
                .rows()
                .forEach(row -> lines.add(
                        row.stream().map(value -> Objects.toString(value, "")).collect(Collectors.joining(","))));
        assertThat(lines).isEqualTo(PublishedLists.lines("calendario_expected.csv"));
    }

    @ParameterizedTest
    @CsvSource({
        "2024-12-31,SemanaAnoIsoNome=S01-2025 AnoIso=2025 SemanaDoAno=53 DiaDoAno=366 AnoFiscal=2024",
        "2022-01-01,SemanaAnoIsoNome=S52-2021 SemanaAnoIsoNum=202152 SemanaDoAno=1 InicioSemana=2021-12-27",
        "2024-02-16,DataChave=20240216 InicioQuinzena=2024-02-16 FimQuinzena=2024-02-29 FimBimestre=2024-02-29 FimSemestre=2024-06-30 SemanaDoMes=3",
        "2024-09-15,SemestreAnoNome=S2-2024 BimestreAnoNome=B5-2024 QuinzenaNum=1 DiaDoTrimestre=77 InicioTrimestre=2024-07-01",
        "2024-12-31,DiaOffset=-71 SemanaOffset=-10 QuinzenaOffset=-5 MesOffset=-3 BimestreOffset=-2 TrimestreOffset=-1 SemestreOffset=-1 AnoOffset=-1",
        "2025-03-09,E_AteHoje=1 E_SemanaAteHoje=0 E_MesAteHoje=1 E_AnoAteHoje=1",
        "2025-03-13,E_AteHoje=0 E_SemanaAteHoje=0 E_MesAteHoje=0 SemanaOffset=0",
        "2024-03-12,E_AnoAteHoje=0 E_AteHojeEmCadaAno=1",
        "2025-03-04,E_DiaUtil=0 DiaUtilDoMes=0 DiasUteisRestantesMes=19 DiaUtilAnterior=2025-02-28 ProximoDiaUtil=2025-03-05 FeriadoTipo=Bancário FeriadoAbrangencia=Nacional",
        "2025-03-11,DiaUtilSequencial=1 DiaUtilDoMes=5 DiasUteisRestantesMes=14 DiasUteisNoMes=19 DiaUtilDoAno=47 DiasUteisNoAno=252",
        "2025-12-31,DiasUteisRestantesMes=0 ProximoDiaUtil=2026-01-02"
    })
    void optionalColumnsHaveTheirValues(String date, String expected) {
        assertThat(row(CalendarSettings.builder(), date)).contains(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"SPAN,2021-2022,2021", "START,2021,2021", "END,2022,2022"})
    void aFiscalYearIsNamedByItsStartOrItsEnd(FiscalYear.Naming naming, String label, int number) {
        for (String date : List.of("2021-04-01", "2022-03-31")) {
            assertThat(row(CalendarSettings.builder().fiscalStart(Month.APRIL).fiscalNaming(naming), date))
                    .contains(
                            "AnoFiscal=" + label,
                            "AnoFiscalNum=" + number,
                            "InicioAnoFiscal=2021-04-01",
                            "FimAnoFiscal=2022-03-31");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "26,2024-12-26,Jan/25,2024-12-26,2025-01-25",
        "26,2024-12-25,Dez/24,2024-11-26,2024-12-25",
        "31,2025-02-28,Mar/25,2025-02-28,2025-03-30",
        "1,2025-02-01,Fev/25,2025-02-01,2025-02-28"
    })
    void aClosingMonthIsNamedForItsEnd(int startDay, String date, String label, String start, String end) {
        assertThat(row(CalendarSettings.builder().closingStartDay(startDay), date))
                .contains("MesAnoFechamentoNome=" + label, "InicioFechamento=" + start, "FimFechamento=" + end);
    }

    @Test
    void theWeekAndTheWeekendCanStartOnAnyDay() {
        CalendarSettings.Builder settings = CalendarSettings.builder()
                .firstWeekday(DayOfWeek.SUNDAY)
                .weekend(Set.of(DayOfWeek.FRIDAY, DayOfWeek.SATURDAY));
        assertThat(row(settings, "2025-03-09"))
                .contains(
                        "DiaSemanaNum=1", "DiaSemanaNome=Domingo", "E_DiaUtil=1", "SemanaOffset=0", "SemanaIsoNum=10");
        assertThat(row(settings, "2025-03-14"))
                .contains("E_FinalSemana=1", "ProximoDiaUtil=2025-03-16", "FimSemana=2025-03-15");
    }

    @Test
    void namesAndValuesFollowTheLanguage() {
        assertThat(row(CalendarSettings.builder().language(Language.EN), "2025-01-01"))
                .contains(
                        "Holiday=New Year's Day",
                        "WeekdayName=Wednesday",
                        "QuarterYearName=Q1-2025",
                        "CurrentYear=Current year");
        assertThat(row(CalendarSettings.builder().language(Language.ES), "2025-01-01"))
                .contains(
                        "Festivo=Año Nuevo",
                        "DiaSemanaNombreAbrev=Mié",
                        "MesAnioNombre=Ene/25",
                        "AnioActual=Año actual");
    }

    @ParameterizedTest
    @EnumSource(Language.class)
    void namesAreUniqueAndNeedNoQuotesInSql(Language language) {
        Layout<Day> layout = DateTable.layout(CalendarSettings.builder()
                .language(language)
                .add(ColumnGroup.values())
                .build());
        assertThat(layout.names()).allMatch(name -> name.matches("[A-Za-z_0-9]+"));
        assertThat(Stream.concat(
                                layout.names().stream(),
                                layout.hierarchies().stream()
                                        .map(hierarchy -> hierarchy.name().in(language)))
                        .map(Names::fold))
                .doesNotHaveDuplicates();
        assertThat(layout.hierarchies()).hasSize(5);
    }

    @Test
    void aCenturyApartMonthsGetDifferentLabels() {
        CalendarSettings settings = CalendarSettings.builder().build();
        int label = DateTable.layout(settings).names().indexOf("MesAnoNome");
        assertThat(new DateTable(settings, LocalDate.of(1925, 1, 1), LocalDate.of(2025, 12, 31), TODAY)
                        .rows()
                        .get(0)
                        .get(label))
                .isEqualTo("Jan/1925");
    }

    @Test
    void theTimeTableHasEveryMinute() {
        assertThat(TimeTable.rows(Language.PT_BR))
                .hasSize(1440)
                .element(13 * 60 + 47)
                .isEqualTo(List.of(1347, "13:47", 13, 47, 827, "13:45", "13:30", "13:00", 3, "Tarde"));
    }

    @Test
    void anImpossibleRangeIsRefused() {
        CalendarSettings settings = CalendarSettings.builder().build();
        assertThatThrownBy(() -> new DateTable(settings, TODAY, TODAY.minusDays(1), TODAY))
                .hasMessageContaining("before its start");
        assertThatThrownBy(() -> new DateTable(settings, TODAY, LocalDate.of(9999, 12, 31), TODAY))
                .hasMessageContaining("1583 to 2999");
    }

    /** Every column of a one-day table, as {@code name=value}. */
    private static List<String> row(CalendarSettings.Builder builder, String date) {
        CalendarSettings settings = builder.add(ColumnGroup.values()).build();
        List<String> names = DateTable.layout(settings).names();
        List<Object> values = new DateTable(settings, LocalDate.parse(date), LocalDate.parse(date), TODAY)
                .rows()
                .get(0);
        return IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + "=" + values.get(i))
                .toList();
    }
}
