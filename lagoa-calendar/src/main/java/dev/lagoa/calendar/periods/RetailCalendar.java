package dev.lagoa.calendar.periods;

import dev.lagoa.calendar.text.CalendarException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;

/**
 * A year of 52 or 53 whole weeks, in quarters of three periods. The National Retail Federation's is 4-5-4, from
 * February, with weeks from Sunday and the {@link YearEnd#NEAREST} end.
 */
public record RetailCalendar(WeekPattern pattern, YearEnd yearEnd, FiscalYear fiscalYear, DayOfWeek firstWeekday) {
    /** The weeks in each period of a quarter. */
    public enum WeekPattern {
        FOUR_FOUR_FIVE(4, 4, 5),
        FOUR_FIVE_FOUR(4, 5, 4),
        FIVE_FOUR_FOUR(5, 4, 4);

        private final List<Integer> weeks;

        WeekPattern(int first, int second, int third) {
            weeks = List.of(first, second, third);
        }

        public static WeekPattern parse(String text) {
            return switch (text.strip().replace("-", "")) {
                case "445" -> FOUR_FOUR_FIVE;
                case "454" -> FOUR_FIVE_FOUR;
                case "544" -> FIVE_FOUR_FOUR;
                default -> throw new CalendarException("UNKNOWN_WEEK_PATTERN", text);
            };
        }
    }

    /** Which week is the year's last: the one that ends nearest to the fiscal year's end, or the last within it. */
    public enum YearEnd {
        NEAREST,
        LAST
    }

    /** Where a date falls. The 53rd week belongs to the twelfth period. */
    public record Position(
            int year,
            int period,
            int week,
            LocalDate yearStart,
            LocalDate yearEnd,
            LocalDate periodStart,
            LocalDate periodEnd) {
        public int quarter() {
            return (period + 2) / 3;
        }

        public int weeksInYear() {
            return (int) ChronoUnit.WEEKS.between(yearStart, yearEnd.plusDays(1));
        }
    }

    public Position locate(LocalDate date) {
        int startYear = date.getYear() + 1;
        while (date.isBefore(yearStart(startYear))) {
            startYear--;
        }
        LocalDate start = yearStart(startYear);
        LocalDate end = yearStart(startYear + 1).minusDays(1);
        int period = 1;
        LocalDate periodStart = start;
        while (period < 12 && !date.isBefore(periodStart.plusWeeks(weeksIn(period)))) {
            periodStart = periodStart.plusWeeks(weeksIn(period));
            period++;
        }
        LocalDate periodEnd =
                period == 12 ? end : periodStart.plusWeeks(weeksIn(period)).minusDays(1);
        int week = (int) ChronoUnit.WEEKS.between(start, date) + 1;
        return new Position(fiscalYear.numberOfYearFrom(startYear), period, week, start, end, periodStart, periodEnd);
    }

    private int weeksIn(int period) {
        return pattern.weeks.get((period - 1) % 3);
    }

    private LocalDate yearStart(int startYear) {
        LocalDate first = LocalDate.of(startYear, fiscalYear.startMonth(), 1);
        return first.plusDays(yearEnd == YearEnd.NEAREST ? 3 : 0).with(TemporalAdjusters.previousOrSame(firstWeekday));
    }
}
