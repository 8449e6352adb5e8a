package dev.lagoa.calendar;

import dev.lagoa.calendar.periods.Easter;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Phrase;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Year;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One line of {@code brazil.txt}, which describes the notation. */
record HolidayRule(
        String when,
        int firstYear,
        int lastYear,
        Observance kind,
        Phrase name,
        Holiday.Scope scope,
        Optional<String> basis) {
    private static final String EASTER = "easter";

    static HolidayRule parse(String line, Holiday.Scope scope, Map<String, Phrase> names) {
        List<String> fields =
                Arrays.stream(line.split("\\|", -1)).map(String::strip).toList();
        String[] years = fields.get(1).split("-", -1);
        String last = years[years.length - 1];
        return new HolidayRule(
                fields.get(0),
                years[0].isEmpty() ? Year.MIN_VALUE : Integer.parseInt(years[0]),
                last.isEmpty() ? Year.MAX_VALUE : Integer.parseInt(last),
                Observance.valueOf(fields.get(2).toUpperCase(Locale.ROOT)),
                Objects.requireNonNull(names.get(fields.get(3)), line),
                scope,
                Optional.of(fields.get(4)).filter(basis -> !basis.isEmpty()));
    }

    boolean holdsIn(int year) {
        return firstYear <= year && year <= lastYear;
    }

    Holiday in(int year, Language language) {
        return new Holiday(date(year), name.in(language), scope, kind, basis);
    }

    private LocalDate date(int year) {
        if (when.startsWith(EASTER)) {
            return Easter.sunday(year).plusDays(Integer.parseInt(when.substring(EASTER.length())));
        }
        LocalDate date =
                LocalDate.of(year, Integer.parseInt(when.substring(0, 2)), Integer.parseInt(when.substring(3, 5)));
        return switch (when.substring(5).strip()) {
            case "" -> date;
            case "to sunday" -> date.with(TemporalAdjusters.nextOrSame(DayOfWeek.SUNDAY));
            case "to friday" -> isMidweek(date) ? date.with(DayOfWeek.FRIDAY) : date;
            default -> throw new IllegalStateException("Unknown holiday rule: " + when);
        };
    }

    /** Tuesday, Wednesday or Thursday. */
    static boolean isMidweek(LocalDate date) {
        return date.getDayOfWeek().getValue() >= 2 && date.getDayOfWeek().getValue() <= 4;
    }
}
