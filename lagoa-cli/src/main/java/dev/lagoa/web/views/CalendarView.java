package dev.lagoa.web.views;

import dev.lagoa.calendar.BusinessDays;
import dev.lagoa.calendar.CalendarSettings;
import dev.lagoa.calendar.DateTable;
import dev.lagoa.calendar.Holiday;
import dev.lagoa.calendar.Holidays;
import dev.lagoa.calendar.periods.FiscalYear;
import dev.lagoa.calendar.text.CalendarException;
import dev.lagoa.error.LagoaException;
import dev.lagoa.project.CalendarSection;
import dev.lagoa.project.Project;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A year under the project's calendar settings, or the defaults if it has none.
 *
 * @param firstWeekday with Monday as 1
 */
public record CalendarView(
        int year,
        LocalDate today,
        Optional<String> table,
        int firstWeekday,
        List<MonthOfYear> months,
        List<Holiday> holidays) {
    /** {@code businessDays} are days of the month. */
    record MonthOfYear(List<Integer> businessDays, String fiscalYear, int fiscalQuarter, int fiscalMonth) {}

    public static CalendarView of(Site site, OptionalInt asked) {
        Optional<Project> project = site.project();
        Optional<CalendarSection> section = project.flatMap(Project::calendar);
        LocalDate today =
                LocalDate.ofInstant(site.now(), project.map(Project::zone).orElse(site.zone()));
        int year = asked.orElse(today.getYear());
        if (year < DateTable.FIRST_YEAR || year > DateTable.LAST_YEAR) {
            throw LagoaException.of("INVALID_CALENDAR.YEAR", DateTable.FIRST_YEAR, DateTable.LAST_YEAR);
        }
        try {
            CalendarSettings settings = section.map(found -> found.completeSettings(site.engines()))
                    .orElseGet(() -> CalendarSettings.builder().build());
            Holidays holidays = settings.holidays();
            BusinessDays business = new BusinessDays(holidays, settings.weekend());
            return new CalendarView(
                    year,
                    today,
                    section.map(CalendarSection::table),
                    settings.firstWeekday().getValue(),
                    Stream.of(Month.values())
                            .map(month -> month(YearMonth.of(year, month), business, settings.fiscalYear()))
                            .toList(),
                    holidays.in(year));
        } catch (CalendarException e) {
            throw CalendarSection.failure("", e);
        }
    }

    private static MonthOfYear month(YearMonth month, BusinessDays business, FiscalYear fiscal) {
        LocalDate first = month.atDay(1);
        return new MonthOfYear(
                business.in(month).stream().map(LocalDate::getDayOfMonth).toList(),
                fiscal.label(first),
                fiscal.quarter(first),
                fiscal.month(first));
    }
}
