package dev.lagoa.calendar;

import de.focus_shift.jollyday.core.CalendarHierarchy;
import de.focus_shift.jollyday.core.HolidayManager;
import de.focus_shift.jollyday.core.ManagerParameters;
import dev.lagoa.calendar.text.CalendarException;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Names;
import dev.lagoa.calendar.text.Phrase;
import dev.lagoa.calendar.text.ResourceFile;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Year;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A place outside Brazil, from Jollyday. No other class touches that library, so Brazil never loads it. */
final class ForeignPlace implements Place {
    private static final Phrase SUBSTITUTE = Phrase.of("dia substituto|substitute day|día sustituto");
    private static final Map<String, String> SPANISH_NAMES = ResourceFile.lines("spanish-names.txt").stream()
            .map(line -> line.split(" \\| "))
            .collect(Collectors.toMap(fields -> fields[0], fields -> fields[1]));
    /** Within this many years a date falls on every weekday. */
    private static final int WEEKDAY_CYCLE = 12;

    private final HolidayManager manager;
    private final List<String> regions;

    private ForeignPlace(HolidayManager manager, List<String> regions) {
        this.manager = manager;
        this.regions = regions;
    }

    /** Checks each region itself, because Jollyday takes an unknown one for the whole country. */
    static Optional<Place> find(String foldedCode) {
        String[] parts = foldedCode.split("[-/]", -1);
        if (!countries().contains(parts[0])) {
            return Optional.empty();
        }
        HolidayManager manager = manager(parts[0]);
        CalendarHierarchy level = manager.getCalendarHierarchy();
        List<String> regions = new ArrayList<>();
        for (String part : Arrays.asList(parts).subList(1, parts.length)) {
            Optional<CalendarHierarchy> region = level.getChildren().values().stream()
                    .filter(child -> Names.fold(child.getId()).equals(part)
                            || Names.fold(child.getDescription(Locale.ROOT)).equals(part))
                    .min(Comparator.comparing(CalendarHierarchy::getId));
            if (region.isEmpty()) {
                return Optional.empty();
            }
            level = region.get();
            regions.add(level.getId());
        }
        return Optional.of(new ForeignPlace(manager, regions));
    }

    /** The country with its regions if it is known, else every country. */
    static Map<String, String> namesByCode(String country) {
        Map<String, String> names = new HashMap<>();
        for (String known : countries().contains(country) ? Set.of(country) : countries()) {
            names.put(
                    known.toUpperCase(Locale.ROOT),
                    Locale.forLanguageTag("und-" + known).getDisplayCountry(Locale.ENGLISH));
        }
        if (countries().contains(country)) {
            manager(country)
                    .getCalendarHierarchy()
                    .getChildren()
                    .forEach((id, region) -> names.put(
                            (country + "-" + id).toUpperCase(Locale.ROOT), region.getDescription(Locale.ROOT)));
        }
        return names;
    }

    @Override
    public List<Holiday> holidays(int year, Language language) {
        List<Holiday> holidays = new ArrayList<>();
        // A substitute day can cross New Year in either direction.
        for (int near = year - 1; near <= year + 1; near++) {
            Set<de.focus_shift.jollyday.core.Holiday> national = declared(near, List.of());
            for (de.focus_shift.jollyday.core.Holiday found : declared(near, regions)) {
                Holiday.Scope scope = national.contains(found) ? Holiday.Scope.NATIONAL : Holiday.Scope.STATE;
                String name = name(found, language);
                if (hasSubstitute(found)) {
                    holidays.add(new Holiday(found.getActualDate(), name, scope, kind(found), Optional.empty()));
                    name += " (" + SUBSTITUTE.in(language) + ")";
                }
                holidays.add(new Holiday(found.getDate(), name, scope, kind(found), Optional.empty()));
            }
        }
        holidays.removeIf(holiday -> holiday.date().getYear() != year);
        return holidays;
    }

    /**
     * Jollyday reports two different cases as a moved holiday. Christmas on a Sunday stays a holiday and earns a substitute; a holiday
     * that is moved to make a long weekend leaves an ordinary day behind. Only the second kind moves from midweek.
     */
    private boolean hasSubstitute(de.focus_shift.jollyday.core.Holiday holiday) {
        int year = holiday.getActualDate().getYear();
        return isMoved(holiday)
                && holiday.getActualDate().getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0
                && IntStream.range(year, year + WEEKDAY_CYCLE)
                        .mapToObj(later -> declared(later, regions))
                        .flatMap(Set::stream)
                        .noneMatch(other -> other.getPropertiesKey().equals(holiday.getPropertiesKey())
                                && isMoved(other)
                                && HolidayRule.isMidweek(other.getActualDate()));
    }

    private static boolean isMoved(de.focus_shift.jollyday.core.Holiday holiday) {
        return !holiday.getDate().equals(holiday.getActualDate());
    }

    private Set<de.focus_shift.jollyday.core.Holiday> declared(int year, List<String> within) {
        try {
            return manager.getHolidays(Year.of(year), within.toArray(String[]::new));
        } catch (DateTimeException e) {
            throw new CalendarException("HOLIDAYS_NOT_KNOWN", year, e.getMessage());
        }
    }

    private static String name(de.focus_shift.jollyday.core.Holiday holiday, Language language) {
        // Asking for English would fall back to the machine's language; the root bundle is the English one.
        return switch (language) {
            case PT_BR -> holiday.getDescription(Locale.forLanguageTag("pt"));
            case EN -> holiday.getDescription(Locale.ROOT);
            case ES -> SPANISH_NAMES.getOrDefault(holiday.getPropertiesKey(), holiday.getDescription(Locale.ROOT));
        };
    }

    private static Observance kind(de.focus_shift.jollyday.core.Holiday holiday) {
        return switch (holiday.getType()) {
            case PUBLIC_HOLIDAY -> Observance.PUBLIC;
            case BANK_HOLIDAY -> Observance.BANK;
            case OBSERVANCE -> Observance.CUSTOMARY;
        };
    }

    private static Set<String> countries() {
        return HolidayManager.getSupportedCalendarCodes().stream()
                .filter(code -> code.length() == 2)
                .map(Names::fold)
                .collect(Collectors.toSet());
    }

    private static HolidayManager manager(String country) {
        return HolidayManager.getInstance(ManagerParameters.create(country));
    }
}
