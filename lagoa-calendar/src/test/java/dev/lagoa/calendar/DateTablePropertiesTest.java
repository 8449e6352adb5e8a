package dev.lagoa.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.calendar.layout.Column;
import dev.lagoa.calendar.periods.FiscalYear;
import dev.lagoa.calendar.periods.RetailCalendar;
import dev.lagoa.calendar.text.Language;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class DateTablePropertiesTest {
    private static final LocalDate EPOCH = LocalDate.of(1990, 1, 1);

    @Property(tries = 120, seed = "20240101")
    void anySettingsGiveASoundDateTable(
            @ForAll("settings") CalendarSettings settings,
            @ForAll @IntRange(max = 20_000) int from,
            @ForAll @IntRange(max = 1100) int days,
            @ForAll @IntRange(min = -400, max = 1200) int toToday) {
        LocalDate start = EPOCH.plusDays(from);
        List<List<Object>> rows =
                List.copyOf(new DateTable(settings, start, start.plusDays(days), start.plusDays(toToday)).rows());
        Map<String, List<Object>> values = new HashMap<>();
        List<Column<Day>> columns = settings.columns();
        IntStream.range(0, columns.size())
                .forEach(i -> values.put(
                        columns.get(i).id(),
                        rows.stream().map(row -> row.get(i)).toList()));

        assertThat(values.get("Data"))
                .isEqualTo(start.datesUntil(start.plusDays(days + 1L)).toList());
        for (Column<Day> column : columns) {
            column.sortedBy()
                    .ifPresent(order -> assertOneToOne(column.id(), values.get(column.id()), values.get(order)));
            if (column.id().startsWith("Inicio")) {
                assertPeriodsTile(
                        values.get("Data"),
                        values.get(column.id()),
                        values.get(column.id().replace("Inicio", "Fim")));
            }
        }
        int businessDays = 0;
        for (int i = 0; i < rows.size(); i++) {
            businessDays += (Integer) values.get("E_DiaUtil").get(i);
            assertThat(values.get("DiaUtilSequencial").get(i)).isEqualTo(businessDays);
        }
    }

    @Property(tries = 200, seed = "20240102")
    void countingUndoesAdding(
            @ForAll("settings") CalendarSettings settings,
            @ForAll @IntRange(max = 20_000) int from,
            @ForAll @IntRange(min = -300, max = 300) int steps) {
        BusinessDays days = new BusinessDays(settings.holidays(), settings.weekend());
        LocalDate start = days.nextOrSame(EPOCH.plusDays(from));
        assertThat(days.between(start, days.plus(start, steps))).isEqualTo(steps);
        assertThat(days.plus(days.plus(start, steps), -steps)).isEqualTo(start);
    }

    @Provide
    Arbitrary<CalendarSettings> settings() {
        Arbitrary<CalendarSettings.Builder> days = Combinators.combine(
                        Arbitraries.of(Language.class),
                        Arbitraries.of(Stream.concat(
                                        BrazilianPlace.namesByCode().keySet().stream()
                                                .sorted(),
                                        Stream.of("none", "US-CA", "GB-SCT", "JP", "CO", "DE-BY"))
                                .toList()),
                        Arbitraries.of(Observance.class),
                        Arbitraries.of(DayOfWeek.class).set().ofMaxSize(4),
                        Arbitraries.of(DayOfWeek.class))
                .as((language, place, observance, weekend, first) -> CalendarSettings.builder()
                        .language(language)
                        .place(Place.of(place))
                        .observance(observance)
                        .weekend(weekend)
                        .firstWeekday(first));
        return Combinators.combine(
                        days,
                        Arbitraries.of(Month.class),
                        Arbitraries.of(FiscalYear.Naming.class),
                        Arbitraries.of(RetailCalendar.WeekPattern.class),
                        Arbitraries.of(RetailCalendar.YearEnd.class),
                        Arbitraries.integers().between(1, 31))
                .as((builder, month, naming, pattern, yearEnd, closing) -> builder.fiscalStart(month)
                        .fiscalNaming(naming)
                        .weekPattern(pattern)
                        .retailYearEnd(yearEnd)
                        .closingStartDay(closing)
                        .add(ColumnGroup.values())
                        .build());
    }

    private static void assertOneToOne(String column, List<Object> labels, List<Object> order) {
        long pairs = IntStream.range(0, labels.size())
                .mapToObj(i -> List.of(labels.get(i), order.get(i)))
                .distinct()
                .count();
        assertThat(pairs).as(column).isEqualTo(new HashSet<>(labels).size()).isEqualTo(new HashSet<>(order).size());
    }

    /** Each date lies within its period, and a period starts the day after the one before it ends. */
    private static void assertPeriodsTile(List<Object> dates, List<Object> starts, List<Object> ends) {
        for (int i = 1; i < dates.size(); i++) {
            boolean begins = ends.get(i - 1).equals(dates.get(i - 1));
            assertThat(starts.get(i)).isEqualTo(begins ? dates.get(i) : starts.get(i - 1));
            assertThat(((LocalDate) ends.get(i)).isBefore((LocalDate) dates.get(i)))
                    .isFalse();
        }
    }
}
