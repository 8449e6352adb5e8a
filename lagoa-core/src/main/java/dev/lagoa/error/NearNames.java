package dev.lagoa.error;

import dev.lagoa.calendar.text.Names;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Finds what a mistyped name was meant to be. Case and accents do not count. */
public final class NearNames {
    private NearNames() {}

    /** Up to three of the candidates that are close to the name, the closest first. */
    public static List<String> of(String name, Collection<String> candidates) {
        int tolerance = Math.max(2, name.length() / 3);
        return candidates.stream()
                .filter(candidate -> Names.distance(name, candidate) <= tolerance)
                .sorted(Comparator.comparingInt(candidate -> Names.distance(name, candidate)))
                .limit(3)
                .toList();
    }

    /** A sentence to append to a message, with its leading space; empty when nothing is close. */
    public static String hint(String name, Collection<String> candidates) {
        return of(name, candidates).stream()
                .findFirst()
                .map(near -> " Did you mean '" + near + "'?")
                .orElse("");
    }
}
