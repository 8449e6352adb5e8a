package dev.lagoa.calendar;

import dev.lagoa.calendar.text.CalendarException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;

/** Arithmetic on the days that are neither weekend nor holiday. Thread-safe. */
public final class BusinessDays {
    public static final Set<DayOfWeek> SATURDAY_AND_SUNDAY = Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);

    private final Holidays holidays;
    private final Set<DayOfWeek> weekend;

    public BusinessDays(Holidays holidays, Set<DayOfWeek> weekend) {
        this.holidays = holidays;
        this.weekend = checkedWeekend(weekend);
    }

    /** The banking days of a place, such as {@code BR} or {@code GB-ENG}, with Saturday and Sunday off. */
    public static BusinessDays of(String place) {
        return new BusinessDays(Holidays.of(place, Observance.BANK), SATURDAY_AND_SUNDAY);
    }

    static Set<DayOfWeek> checkedWeekend(Set<DayOfWeek> weekend) {
        if (weekend.size() == DayOfWeek.values().length) {
            throw new CalendarException("NO_WORKING_DAY");
        }
        return Set.copyOf(weekend);
    }

    public boolean isWeekend(LocalDate date) {
        return weekend.contains(date.getDayOfWeek());
    }

    public boolean isBusinessDay(LocalDate date) {
        return holidays.isWorkingException(date)
                || (!isWeekend(date) && holidays.on(date).isEmpty());
    }

    /** The first business day after the date. */
    public LocalDate next(LocalDate date) {
        return plus(date, 1);
    }

    /** The last business day before the date. */
    public LocalDate previous(LocalDate date) {
        return plus(date, -1);
    }

    /** The date itself if it is a business day, else the next one: when a bill that falls due on it is paid. */
    public LocalDate nextOrSame(LocalDate date) {
        return isBusinessDay(date) ? date : next(date);
    }

    /** Moves by that many business days, backwards if negative, as a spreadsheet's WORKDAY does. */
    public LocalDate plus(LocalDate date, int days) {
        LocalDate reached = date;
        long left = Math.abs((long) days);
        while (left > 0) {
            reached = reached.plusDays(Integer.signum(days));
            if (isBusinessDay(reached)) {
                left--;
            }
        }
        return reached;
    }

    /** The business days from {@code start}, included, to {@code end}, excluded; negative if the end comes first. */
    public int between(LocalDate start, LocalDate end) {
        return end.isBefore(start)
                ? -between(end, start)
                : (int) start.datesUntil(end).filter(this::isBusinessDay).count();
    }

    /** The month's business days in order: the fifth is {@code in(month).get(4)}. */
    public List<LocalDate> in(YearMonth month) {
        return month.atDay(1)
                .datesUntil(month.plusMonths(1).atDay(1))
                .filter(this::isBusinessDay)
                .toList();
    }
}
