package dev.lagoa.project.yaml;

import dev.lagoa.project.DataCheck;
import dev.lagoa.project.TableSection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one item of a table's {@code checks}. */
public final class CheckSection {
    private static final List<String> KINDS =
            List.of("not_null", "unique", "accepted_values", "relationship", "row_count", "query");
    private static final Pattern RELATIONSHIP = Pattern.compile("(.+?)\\s*->\\s*([^.]+)\\.(.+)");

    private CheckSection() {}

    /** One item may give several checks, as when the dash before the second is left out. */
    public static List<DataCheck> read(YamlNode item) {
        item.allowKeys(item.get("query").isPresent() ? withName() : KINDS);
        if (item.entries().isEmpty()) {
            throw item.error("a check is one of " + String.join(", ", KINDS) + ".");
        }
        return item.entries().entrySet().stream()
                .filter(entry -> !entry.getKey().equals("name"))
                .flatMap(entry -> read(entry.getKey(), entry.getValue(), item).stream())
                .toList();
    }

    public static List<String> withName() {
        return Stream.concat(KINDS.stream(), Stream.of("name")).toList();
    }

    private static List<DataCheck> read(String kind, YamlNode value, YamlNode item) {
        String origin = value.where();
        return switch (kind) {
            case "not_null" -> List.of(new DataCheck.NotNull(origin, TableSection.columns(value)));
            case "unique" -> List.of(new DataCheck.Unique(origin, TableSection.columns(value)));
            case "accepted_values" -> acceptedValues(value);
            case "relationship" -> List.of(relationship(value));
            case "row_count" -> List.of(rowCount(value));
            default ->
                List.of(new DataCheck.NoRowsFrom(
                        origin, item.get("name").map(YamlNode::text).orElse("query"), value.text()));
        };
    }

    private static List<DataCheck> acceptedValues(YamlNode node) {
        Map<String, YamlNode> columns = node.isMapping() ? node.entries() : Map.of();
        if (columns.isEmpty() || !columns.values().stream().allMatch(YamlNode::isList)) {
            throw node.error("accepted_values needs a list for each column, as in {status: [open, closed]}.");
        }
        return columns.entrySet().stream()
                .<DataCheck>map(column -> new DataCheck.AcceptedValues(
                        column.getValue().where(),
                        column.getKey(),
                        column.getValue().list().stream()
                                .filter(value -> !value.isEmpty())
                                .map(YamlNode::text)
                                .toList()))
                .toList();
    }

    private static DataCheck relationship(YamlNode node) {
        Matcher parts = RELATIONSHIP.matcher(node.text().strip());
        if (!parts.matches()) {
            throw node.error(
                    "a relationship check is written 'column -> table.column', not '%s'.".formatted(node.text()));
        }
        return new DataCheck.Relationship(node.where(), parts.group(1), parts.group(2), parts.group(3));
    }

    private static DataCheck rowCount(YamlNode node) {
        if (!node.isMapping() || node.entries().isEmpty()) {
            throw node.error("row_count needs a 'min', a 'max' or both, as in {min: 1}.");
        }
        node.allowKeys(List.of("min", "max"));
        return new DataCheck.RowCount(node.where(), bound(node, "min"), bound(node, "max"));
    }

    private static OptionalLong bound(YamlNode node, String key) {
        return node.get(key).map(value -> OptionalLong.of(value.integer())).orElse(OptionalLong.empty());
    }
}
