package dev.lagoa.calendar.periods;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;

/** The date of Easter in the Gregorian calendar. */
public final class Easter {
    private Easter() {}

    /** The first Sunday after the church's full moon of spring, found from the year's epact. */
    public static LocalDate sunday(int year) {
        int goldenNumber = year % 19 + 1;
        int century = year / 100 + 1;
        int droppedLeapDays = 3 * century / 4 - 12;
        int moonCorrection = (8 * century + 5) / 25 - 5;
        int epact = Math.floorMod(11 * goldenNumber + 20 + moonCorrection - droppedLeapDays, 30);
        if (epact == 24 || (epact == 25 && goldenNumber > 11)) {
            epact++;
        }
        int fullMoonInMarch = epact > 23 ? 74 - epact : 44 - epact;
        return LocalDate.of(year, 3, 1).plusDays(fullMoonInMarch - 1L).with(TemporalAdjusters.next(DayOfWeek.SUNDAY));
    }
}
