package dev.lagoa.project;

import dev.lagoa.lakehouse.WriteMode;
import dev.lagoa.lakehouse.WriteOptions;
import java.util.List;

/** The settings that any table of a project may have, whether a source or a query fills it. */
public final class TableSection {
    public static final List<String> KEYS = List.of("mode");

    private TableSection() {}

    static WriteOptions writeOptions(YamlNode node) {
        if (!node.isMapping()) {
            return WriteOptions.replace();
        }
        return WriteOptions.of(
                node.get("mode").map(mode -> mode.choice(WriteMode.class)).orElse(WriteMode.REPLACE));
    }
}
