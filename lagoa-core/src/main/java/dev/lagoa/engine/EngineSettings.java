package dev.lagoa.engine;

import java.util.Map;
import java.util.Optional;

/**
 * How queries run.
 *
 * @param master a Spark cluster's URL; with one, Spark runs everything
 * @param conf Spark settings, which win over Lagoa's own
 */
public record EngineSettings(EngineChoice choice, Optional<String> master, Map<String, String> conf, boolean ansi) {
    public EngineSettings {
        conf = Map.copyOf(conf);
    }

    public static EngineSettings of(EngineChoice choice) {
        return new EngineSettings(choice, Optional.empty(), Map.of(), true);
    }
}
