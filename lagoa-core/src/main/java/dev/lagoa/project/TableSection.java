package dev.lagoa.project;

import static java.util.stream.Collectors.joining;

import dev.lagoa.lakehouse.WriteMode;
import dev.lagoa.lakehouse.WriteOptions;
import dev.lagoa.project.yaml.CheckSection;
import dev.lagoa.project.yaml.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings that any table of a project may have, whether a source or a query fills it.
 *
 * @param text all that {@code lagoa.yaml} says of the table but its checks, with no comments or layout
 * @param checksText the same of its checks
 */
public record TableSection(WriteOptions options, List<DataCheck> checks, String text, String checksText) {
    public static final List<String> KEYS = List.of("mode", "key", "cursor", "partition_by", "checks");

    /** A table that is replaced whole, and has no partitions or checks. */
    public static TableSection plain(String text) {
        return new TableSection(WriteOptions.replace().partitionedBy(List.of()), List.of(), text, "");
    }

    public static TableSection read(YamlNode node) {
        if (!node.isMapping()) {
            return plain(node.isEmpty() ? "" : node.canonical());
        }
        WriteMode mode =
                node.get("mode").map(given -> given.choice(WriteMode.class)).orElse(WriteMode.REPLACE);
        Optional<YamlNode> key = node.get("key");
        if (mode == WriteMode.MERGE && key.isEmpty()) {
            throw node.require("mode").error("a merge needs 'key', the columns that identify a row.");
        }
        if (key.isPresent()
                && (mode == WriteMode.REPLACE
                        || (mode == WriteMode.APPEND && node.get("path").isPresent()))) {
            throw key.get()
                    .error(
                            "'key' goes with 'mode: merge', or with a query's 'mode: append'. Add that, or use a 'unique' check instead.");
        }
        Optional<YamlNode> cursor = node.get("cursor");
        if (cursor.isPresent() && mode != WriteMode.MERGE) {
            throw cursor.get().error("'cursor' goes with 'mode: merge' and a 'key'. Add those.");
        }
        WriteOptions options = WriteOptions.of(
                        mode, key.map(TableSection::columns).orElse(List.of()))
                .withCursor(cursor.map(YamlNode::text))
                .partitionedBy(
                        node.get("partition_by").map(TableSection::columns).orElse(List.of()));
        Optional<YamlNode> checks = node.get("checks");
        List<DataCheck> all = checks.map(YamlNode::list).orElse(List.of()).stream()
                .flatMap(item -> CheckSection.read(item).stream())
                .toList();
        String text = node.entries().entrySet().stream()
                .filter(entry -> !entry.getKey().equals("checks"))
                .map(entry -> entry.getKey() + entry.getValue().canonical())
                .sorted()
                .collect(joining());
        return new TableSection(
                options, all, text, checks.map(YamlNode::canonical).orElse(""));
    }

    /** A list of columns, or their names with commas between. */
    public static List<String> columns(YamlNode node) {
        List<String> names = node.isList()
                ? node.texts()
                : Stream.of(node.text().split(",", -1)).map(String::strip).toList();
        if (names.isEmpty()) {
            throw node.error("name at least one column.");
        }
        return names;
    }
}
