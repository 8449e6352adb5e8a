package dev.lagoa.calendar.periods;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetailCalendarTest {
    private static final FiscalYear FROM_FEBRUARY = new FiscalYear(Month.FEBRUARY, FiscalYear.Naming.START);
    private static final RetailCalendar NRF = new RetailCalendar(
            RetailCalendar.WeekPattern.FOUR_FIVE_FOUR, RetailCalendar.YearEnd.NEAREST, FROM_FEBRUARY, DayOfWeek.SUNDAY);

    @Test
    void theLongYearsAreThoseThatTheNrfPublishes() {
        assertThat(IntStream.rangeClosed(2000, 2027)
                        .filter(year -> NRF.locate(LocalDate.of(year, 7, 1)).weeksInYear() == 53))
                .containsExactly(2000, 2006, 2012, 2017, 2023);
    }

    @ParameterizedTest
    @CsvSource({
        "2017,2017-01-29,2018-02-03",
        "2022,2022-01-30,2023-01-28",
        "2023,2023-01-29,2024-02-03",
        "2024,2024-02-04,2025-02-01",
        "2025,2025-02-02,2026-01-31"
    })
    void yearsStartAndEndAsTheNrfs(int year, LocalDate start, LocalDate end) {
        assertThat(List.of(NRF.locate(start), NRF.locate(end)))
                .extracting(
                        RetailCalendar.Position::year,
                        RetailCalendar.Position::yearStart,
                        RetailCalendar.Position::yearEnd)
                .containsOnly(tuple(year, start, end));
    }

    @ParameterizedTest
    @CsvSource({"4-5-4,454454454455", "4-4-5,445445445446", "5-4-4,544544544545"})
    void theFiftyThirdWeekJoinsTheLastPeriod(String pattern, String weeks) {
        RetailCalendar calendar = new RetailCalendar(
                RetailCalendar.WeekPattern.parse(pattern),
                RetailCalendar.YearEnd.NEAREST,
                FROM_FEBRUARY,
                DayOfWeek.SUNDAY);
        Map<Integer, Long> days = LocalDate.of(2023, 1, 29)
                .datesUntil(LocalDate.of(2024, 2, 4))
                .collect(Collectors.groupingBy(
                        date -> calendar.locate(date).period(), TreeMap::new, Collectors.counting()));
        assertThat(days.values().stream().map(count -> Long.toString(count / 7)).collect(Collectors.joining()))
                .isEqualTo(weeks);
    }

    @Test
    void aYearMayEndOnTheLastSaturdayOfItsMonth() {
        // Apple's fiscal 2023 ran for 53 weeks, to the last Saturday of September.
        FiscalYear fromOctober = new FiscalYear(Month.OCTOBER, FiscalYear.Naming.END);
        RetailCalendar.Position position = new RetailCalendar(
                        RetailCalendar.WeekPattern.FIVE_FOUR_FOUR,
                        RetailCalendar.YearEnd.LAST,
                        fromOctober,
                        DayOfWeek.SUNDAY)
                .locate(LocalDate.of(2023, 1, 1));
        assertThat(position)
                .extracting(
                        RetailCalendar.Position::year,
                        RetailCalendar.Position::yearStart,
                        RetailCalendar.Position::yearEnd)
                .containsExactly(2023, LocalDate.of(2022, 9, 25), LocalDate.of(2023, 9, 30));
    }
}
