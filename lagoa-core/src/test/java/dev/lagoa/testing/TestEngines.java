package dev.lagoa.testing;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.settings.EngineChoice;
import dev.lagoa.engine.settings.EngineSettings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Engines that all tests share, since Spark is slow to start. Do not close them. */
public final class TestEngines {
    private static final Map<EngineChoice, Engines> ENGINES = new ConcurrentHashMap<>();

    private TestEngines() {}

    public static Engines of(EngineChoice choice) {
        return ENGINES.computeIfAbsent(choice, key -> {
            Engines engines = new Engines(EngineSettings.of(key));
            Runtime.getRuntime().addShutdownHook(new Thread(engines::close));
            return engines;
        });
    }

    public static Engines duckDb() {
        return of(EngineChoice.DUCKDB);
    }

    public static Engines spark() {
        return of(EngineChoice.SPARK);
    }
}
