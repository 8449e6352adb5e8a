package dev.lagoa.calendar;

import dev.lagoa.calendar.periods.ClosingMonth;
import dev.lagoa.calendar.periods.FiscalYear;
import dev.lagoa.calendar.periods.RetailCalendar;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Phrase;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.List;

/** A date and its table, from which each column computes its value. */
public record Day(LocalDate date, DateTable table) {
    private static final Phrase QUARTER = Phrase.of("T|Q|T");
    private static final Phrase WEEK = Phrase.of("S|W|S");

    Day on(LocalDate other) {
        return new Day(other, table);
    }

    Day today() {
        return on(table.today());
    }

    Language language() {
        return table.settings().language();
    }

    String translate(Phrase phrase) {
        return phrase.in(language());
    }

    int year() {
        return date.getYear();
    }

    int month() {
        return date.getMonthValue();
    }

    /** The number of the period within the year, for periods of that many months. */
    int period(int months) {
        return (month() - 1) / months + 1;
    }

    /** The year and the period as one number that sorts: 202403. */
    int periodKey(int months) {
        return year() * 100 + period(months);
    }

    LocalDate periodStart(int months) {
        return LocalDate.of(year(), (period(months) - 1) * months + 1, 1);
    }

    LocalDate periodEnd(int months) {
        return periodStart(months).plusMonths(months).minusDays(1);
    }

    int fortnight() {
        return date.getDayOfMonth() <= 15 ? 1 : 2;
    }

    int weekday() {
        return date.get(weeks().dayOfWeek());
    }

    /** Weeks from the chosen first weekday; a month's or a year's first week may be short. */
    WeekFields weeks() {
        return WeekFields.of(table.settings().firstWeekday(), 1);
    }

    LocalDate weekStart() {
        return date.minusDays(weekday() - 1L);
    }

    int isoWeek() {
        return date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    }

    int isoYear() {
        return date.get(IsoFields.WEEK_BASED_YEAR);
    }

    int isoWeekKey() {
        return isoYear() * 100 + isoWeek();
    }

    FiscalYear fiscal() {
        return table.settings().fiscalYear();
    }

    int fiscalYear() {
        return fiscal().number(date);
    }

    int fiscalQuarter() {
        return fiscal().quarter(date);
    }

    LocalDate fiscalQuarterStart() {
        return fiscal().quarterStart(date);
    }

    RetailCalendar.Position retail() {
        return table.settings().retail().locate(date);
    }

    ClosingMonth closing() {
        return table.settings().closingMonth();
    }

    YearMonth closingMonth() {
        return closing().of(date);
    }

    List<Holiday> holidays() {
        return table.holidays().on(date);
    }

    String monthName() {
        return language().name(date.getMonth());
    }

    String shortMonthName() {
        return language().shortName(date.getMonth());
    }

    String monthLabel() {
        return monthLabel(YearMonth.from(date));
    }

    String monthLabel(YearMonth month) {
        return language().shortName(month.getMonth()) + "/"
                + (table.needsFullYears() ? Integer.toString(month.getYear()) : twoDigits(month.getYear() % 100));
    }

    String quarterName(int quarter) {
        return translate(QUARTER) + quarter;
    }

    String quarterLabel() {
        return quarterName(period(3)) + "-" + year();
    }

    String weekLabel(int week, int year) {
        return translate(WEEK) + twoDigits(week) + "-" + year;
    }

    String isoWeekLabel() {
        return weekLabel(isoWeek(), isoYear());
    }

    static String twoDigits(int number) {
        return number < 10 ? "0" + number : Integer.toString(number);
    }
}
