package dev.lagoa.calendar;

import dev.lagoa.calendar.text.CalendarException;
import dev.lagoa.calendar.text.Names;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Makes the error for an unknown place, which lists the places that the user may have meant. */
final class UnknownPlace {
    private static final int SUGGESTIONS = 5;
    private static final int LONGEST_COMPARED = 80;

    private UnknownPlace() {}

    static CalendarException error(String typed, String folded) {
        Map<String, String> namesByCode = new TreeMap<>(BrazilianPlace.namesByCode());
        boolean brazilian = folded.matches("br[-/].*");
        if (!brazilian) {
            namesByCode.putAll(ForeignPlace.namesByCode(folded.split("[-/]", -1)[0]));
        }
        String wanted = folded.equals("uk") ? "gb" : folded.substring(0, Math.min(folded.length(), LONGEST_COMPARED));
        Map<String, Integer> distances = new TreeMap<>();
        namesByCode.forEach((code, name) -> distances.put(code, distance(wanted, code, name)));
        int least = Collections.min(distances.values());
        String near = distances.entrySet().stream()
                .filter(entry -> entry.getValue() == least)
                .limit(SUGGESTIONS)
                .map(entry -> entry.getKey().contains("/")
                        ? entry.getKey()
                        : entry.getKey() + " (" + namesByCode.get(entry.getKey()) + ")")
                .collect(Collectors.joining(", "));
        return new CalendarException(folded.contains("/") ? "UNKNOWN_CITY" : "UNKNOWN_PLACE", typed, near);
    }

    private static int distance(String wanted, String code, String name) {
        if (Names.fold(code).equals("br-" + wanted)) {
            return 0;
        }
        if (wanted.startsWith(Names.fold(code) + "/")) {
            // Suggest the city's state, unless some city is within one letter of what was typed.
            return 2;
        }
        String lastPart = wanted.substring(Math.max(wanted.lastIndexOf('/'), wanted.indexOf('-')) + 1);
        return Math.min(Names.distance(wanted, code), Names.distance(lastPart.strip(), name));
    }
}
