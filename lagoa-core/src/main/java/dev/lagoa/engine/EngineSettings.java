package dev.lagoa.engine;

import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/**
 * How queries run.
 *
 * @param master a Spark cluster's URL; with one, Spark runs everything
 * @param conf Spark settings, which win over Lagoa's own
 * @param today what {@code current_date()} gives, where that is not the date in the session's time zone
 */
public record EngineSettings(
        EngineChoice choice,
        Optional<String> master,
        Map<String, String> conf,
        boolean ansi,
        Optional<LocalDate> today) {

    public EngineSettings {
        conf = Map.copyOf(conf);
    }

    public static EngineSettings of(EngineChoice choice) {
        return new EngineSettings(choice, Optional.empty(), Map.of(), true, Optional.empty());
    }

    public EngineSettings withToday(LocalDate date) {
        return new EngineSettings(choice, master, conf, ansi, Optional.of(date));
    }
}
