package dev.lagoa.fabric;

import dev.lagoa.engine.settings.EngineSettings;
import dev.lagoa.error.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.internal.SQLConf;

/** Which of a publish's settings go to Fabric's job, whose arguments everyone in the workspace can read. */
public record JobSettings(EngineSettings settings) {
    List<String> arguments() {
        List<String> arguments = new ArrayList<>();
        if (!settings.ansi()) {
            arguments.add("--no-ansi");
        }
        new TreeMap<>(settings.conf())
                .entrySet().stream()
                        .filter(JobSettings::isPassedOn)
                        .forEach(setting -> arguments.add("--conf=" + setting.getKey() + "=" + setting.getValue()));
        return arguments;
    }

    /** The names of Spark's settings that stay on this machine. */
    public List<String> withheld() {
        return settings.conf().entrySet().stream()
                .filter(setting -> setting.getKey().startsWith("spark.") && !isPassedOn(setting))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** Only Spark's own SQL settings with a simple value are passed on. Any other may hold a secret. */
    private static boolean isPassedOn(Map.Entry<String, String> setting) {
        return setting.getKey().startsWith("spark.sql.")
                && new SQLConf().isModifiable(setting.getKey())
                && setting.getValue().matches("[\\w.+:/-]+")
                && !setting.getValue().contains("://")
                && !Secrets.isSetting(setting.getKey(), setting.getValue());
    }
}
