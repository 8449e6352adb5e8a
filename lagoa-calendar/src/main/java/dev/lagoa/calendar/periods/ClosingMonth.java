package dev.lagoa.calendar.periods;

import dev.lagoa.calendar.text.CalendarException;
import java.time.LocalDate;
import java.time.YearMonth;

/**
 * A month of payroll or billing that starts on any day and is named for the month in which it ends: from the 26th,
 * January is 26 December to 25 January. In a month too short for that day, it starts on the last.
 */
public record ClosingMonth(int startDay) {
    public ClosingMonth {
        if (startDay < 1 || startDay > 31) {
            throw new CalendarException("CLOSING_DAY", startDay);
        }
    }

    public YearMonth of(LocalDate date) {
        YearMonth next = YearMonth.from(date).plusMonths(1);
        return date.isBefore(start(next)) ? YearMonth.from(date) : next;
    }

    public LocalDate start(YearMonth month) {
        YearMonth startsIn = startDay == 1 ? month : month.minusMonths(1);
        return startsIn.atDay(Math.min(startDay, startsIn.lengthOfMonth()));
    }

    public LocalDate end(YearMonth month) {
        return start(month.plusMonths(1)).minusDays(1);
    }
}
