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
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A year under the project's calendar settings, or the defaults if it has none.
 *
 * @param firstWeekday with Monday as 1
 */
public record CalendarView(
        int year,
        String today,
        @Nullable String table,
        int firstWeekday,
        List<MonthOfYear> months,
        List<DayOff> holidays) {
    /** {@code businessDays} are days of the month. */
    record MonthOfYear(List<Integer> businessDays, String fiscalYear, int fiscalQuarter, int fiscalMonth) {}

    record DayOff(
            String date,
            String name,
            String scope,
            String kind,
            @Nullable String basis) {}

    public static CalendarView of(Site site, OptionalInt asked) {
        Optional<Project> project = site.project();
        Optional<CalendarSection> section = project.flatMap(Project::calendar);
        LocalDate today =
                LocalDate.ofInstant(site.now(), project.map(Project::zone).orElse(site.zone()));
        int year = asked.orElse(today.getYear());
        if (year < DateTable.FIRST_YEAR || year > DateTable.LAST_YEAR) {
            throw new LagoaException(
                    "INVALID_CALENDAR",
                    "A calendar holds the years %s to %s.".formatted(DateTable.FIRST_YEAR, DateTable.LAST_YEAR));
        }
        try {
            CalendarSettings settings = section.map(found -> found.completeSettings(site.engines()))
                    .orElseGet(() -> CalendarSettings.builder().build());
            Holidays holidays = settings.holidays();
            BusinessDays business = new BusinessDays(holidays, settings.weekend());
            return new CalendarView(
                    year,
                    today.toString(),
                    section.map(CalendarSection::table).orElse(null),
                    settings.firstWeekday().getValue(),
                    Stream.of(Month.values())
                            .map(month -> month(YearMonth.of(year, month), business, settings.fiscalYear()))
                            .toList(),
                    holidays.in(year).stream().map(CalendarView::dayOff).toList());
        } catch (CalendarException e) {
            throw new LagoaException("INVALID_CALENDAR", String.valueOf(e.getMessage()), e);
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

    private static DayOff dayOff(Holiday holiday) {
        return new DayOff(
                holiday.date().toString(),
                holiday.name(),
                holiday.scope().name().toLowerCase(Locale.ROOT),
                holiday.kind().name().toLowerCase(Locale.ROOT),
                holiday.basis().orElse(null));
    }
}
