package dev.lagoa.calendar.layout;

import dev.lagoa.calendar.text.Phrase;
import java.util.List;

/** A path from coarse to fine that Power BI shows as a hierarchy. Levels are {@link Column#id()}s. */
public record Drill(Phrase name, List<String> levels) {
    public static Drill of(String name, String... levels) {
        return new Drill(Phrase.of(name), List.of(levels));
    }
}
