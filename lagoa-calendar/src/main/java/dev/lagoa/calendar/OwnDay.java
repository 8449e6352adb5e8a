package dev.lagoa.calendar;

import java.time.LocalDate;
import java.time.MonthDay;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * An organisation's own day off, or a day that it works although it is a holiday or a weekend.
 *
 * @param year the one year in which it holds; empty for every year
 */
public record OwnDay(MonthDay day, OptionalInt year, String name, boolean working) {
    public static OwnDay off(LocalDate date, String name) {
        return new OwnDay(MonthDay.from(date), OptionalInt.of(date.getYear()), name, false);
    }

    public static OwnDay worked(LocalDate date) {
        return new OwnDay(MonthDay.from(date), OptionalInt.of(date.getYear()), "", true);
    }

    Optional<LocalDate> in(int wanted) {
        return year.orElse(wanted) == wanted && day.isValidYear(wanted)
                ? Optional.of(day.atYear(wanted))
                : Optional.empty();
    }
}
