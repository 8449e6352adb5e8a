package dev.lagoa.project.yaml;

import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceSpec;
import dev.lagoa.project.TableSection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads one entry of {@code sources}: a path, a list of paths, or a mapping with {@code path} and settings. */
public final class SourceSection {
    private SourceSection() {}

    public static SourceSpec read(YamlNode node, Path projectDir) {
        YamlNode path = node.isMapping() ? node.allowKeys(keys()).require("path") : node;
        if (path.texts().isEmpty()) {
            throw path.error("INVALID_PROJECT.NO_SOURCE_PATH");
        }
        ReadOptions options = node.isMapping() ? options(node) : ReadOptions.DEFAULTS;
        return new SourceSpec(projectDir, path.texts(), options, path.where() + ": ");
    }

    public static List<String> keys() {
        List<String> keys = new ArrayList<>(List.of("path", "types", "rename", "nulls"));
        keys.addAll(ReadOptions.KEYS);
        keys.addAll(TableSection.KEYS);
        return keys;
    }

    private static ReadOptions options(YamlNode source) {
        ReadOptions options = ReadOptions.DEFAULTS;
        for (Map.Entry<String, YamlNode> entry : source.entries().entrySet()) {
            String key = entry.getKey();
            YamlNode value = entry.getValue();
            if (key.equals("nulls")) {
                // In YAML a bare NULL is no value, and here it is the text that stands for none.
                options = options.withNulls(value.list().stream()
                        .map(marker -> marker.isEmpty() ? "NULL" : marker.text())
                        .toList());
            } else if (key.equals("types")) {
                options = withTypes(options, value);
            } else if (key.equals("rename")) {
                options = withRenames(options, value);
            } else if (ReadOptions.KEYS.contains(key)) {
                boolean flag = ReadOptions.FLAGS.contains(key);
                try {
                    options = options.with(key, flag ? String.valueOf(value.bool()) : value.text());
                } catch (IllegalArgumentException e) {
                    throw value.error("INVALID_PROJECT.SOURCE_SETTING", key, e.getMessage());
                }
            }
        }
        return options;
    }

    private static ReadOptions withRenames(ReadOptions given, YamlNode names) {
        ReadOptions options = given;
        for (Map.Entry<String, YamlNode> header : names.entries().entrySet()) {
            try {
                options = options.withRename(header.getKey(), header.getValue().text());
            } catch (IllegalArgumentException e) {
                throw header.getValue().error("INVALID_PROJECT.SOURCE_RENAME", header.getKey(), e.getMessage());
            }
        }
        return options;
    }

    private static ReadOptions withTypes(ReadOptions given, YamlNode types) {
        ReadOptions options = given;
        for (Map.Entry<String, YamlNode> column : types.entries().entrySet()) {
            try {
                options = options.withType(column.getKey(), column.getValue().text());
            } catch (IllegalArgumentException e) {
                throw column.getValue().error("INVALID_PROJECT.SOURCE_TYPE", column.getKey(), e.getMessage());
            }
        }
        return options;
    }
}
