package dev.lagoa.project;

import dev.lagoa.calendar.text.Names;
import dev.lagoa.powerbi.ColumnRef;
import dev.lagoa.powerbi.Measure;
import dev.lagoa.powerbi.ModelColumn.Property;
import dev.lagoa.powerbi.StorageMode;
import dev.lagoa.powerbi.TimeForm;
import dev.lagoa.powerbi.tmdl.TmdlText;
import dev.lagoa.project.yaml.YamlNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code model} of {@code lagoa.yaml}, before its names are looked up.
 *
 * @param directLake empty in import mode
 * @param tables empty for all of the project's
 */
public record ModelSection(
        Optional<StorageMode.DirectLake> directLake,
        List<TableEntry> tables,
        List<RelationshipEntry> relationships,
        List<MeasureEntry> measures) {
    /** The model of a project that says nothing about it. */
    public static final ModelSection DEFAULT = new ModelSection(Optional.empty(), List.of(), List.of(), List.of());

    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final List<String> DIRECT_LAKE_KEYS = List.of("workspace_id", "lakehouse_id", "schema");

    private enum Mode {
        IMPORT,
        DIRECT_LAKE
    }

    private enum Summary {
        NONE,
        SUM,
        AVERAGE,
        MIN,
        MAX,
        COUNT
    }

    /** What is said of one table. */
    public record TableEntry(
            String name,
            Optional<String> description,
            List<ColumnEntry> columns,
            List<HierarchyEntry> hierarchies,
            String origin) {}

    /** What is said of one column. */
    public record ColumnEntry(
            String column,
            Optional<String> rename,
            Optional<String> sortBy,
            Map<Property, String> properties,
            String origin) {}

    /** Columns from coarse to fine. */
    public record HierarchyEntry(String name, List<String> levels, String origin) {}

    /** A measure, the table that shows it, and its time-intelligence forms. */
    public record MeasureEntry(Measure measure, Optional<String> table, List<TimeForm> forms) {}

    public static ModelSection read(YamlNode node) {
        node.allowKeys(
                Stream.concat(Stream.of("mode", "tables", "relationships", "measures"), DIRECT_LAKE_KEYS.stream())
                        .toList());
        return new ModelSection(
                directLake(node),
                node.get("tables").map(ModelSection::tables).orElse(List.of()),
                node.get("relationships").stream()
                        .flatMap(list -> list.list().stream())
                        .map(RelationshipEntry::read)
                        .toList(),
                each(node, "measures", ModelSection::measure));
    }

    /** The relationship, with its columns called as their tables call them. */
    RelationshipEntry beforeRenaming(RelationshipEntry entry) {
        return new RelationshipEntry(
                beforeRenaming(entry.from()), beforeRenaming(entry.to()), entry.inactive(), entry.origin());
    }

    private ColumnRef beforeRenaming(ColumnRef written) {
        return tables.stream()
                .filter(table -> table.name().equalsIgnoreCase(written.table()))
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.rename()
                        .filter(written.column()::equalsIgnoreCase)
                        .isPresent())
                .map(column -> new ColumnRef(written.table(), column.column()))
                .findFirst()
                .orElse(written);
    }

    private static Optional<StorageMode.DirectLake> directLake(YamlNode node) {
        if (node.get("mode").map(mode -> mode.choice(Mode.class)).orElse(Mode.IMPORT) == Mode.IMPORT) {
            for (String key : DIRECT_LAKE_KEYS) {
                if (node.get(key).isPresent()) {
                    throw node.require(key).error(key + " applies only with 'mode: direct_lake'.");
                }
            }
            return Optional.empty();
        }
        return Optional.of(new StorageMode.DirectLake(
                guid(node, "workspace_id"), guid(node, "lakehouse_id"), text(node, "schema")));
    }

    private static UUID guid(YamlNode node, String key) {
        Optional<String> text = text(node, key);
        if (text.isPresent() && !GUID.matcher(text.get()).matches()) {
            throw node.require(key)
                    .error(key + " must be a GUID, as in the address of the lakehouse's page in Fabric, not '"
                            + text.get() + "'.");
        }
        return text.map(UUID::fromString).orElse(StorageMode.DirectLake.UNSET);
    }

    private static List<TableEntry> tables(YamlNode node) {
        if (node.isMapping()) {
            return node.entries().entrySet().stream()
                    .map(entry -> table(entry.getKey(), entry.getValue()))
                    .toList();
        }
        return node.list().stream()
                .flatMap(item -> item.isMapping()
                        ? tables(item).stream()
                        : Stream.of(new TableEntry(item.text(), Optional.empty(), List.of(), List.of(), item.where())))
                .toList();
    }

    private static TableEntry table(String name, YamlNode node) {
        node.allowKeys(List.of("description", "columns", "hierarchies"));
        return new TableEntry(
                name,
                text(node, "description"),
                each(node, "columns", ModelSection::column),
                each(
                        node,
                        "hierarchies",
                        (hierarchy, levels) ->
                                new HierarchyEntry(name(hierarchy, levels), levels.texts(), levels.where())),
                node.where());
    }

    private static ColumnEntry column(String name, YamlNode node) {
        node.allowKeys(
                List.of("name", "description", "format", "folder", "category", "hidden", "summarize", "sort_by"));
        Map<Property, String> properties = new HashMap<>();
        text(node, "description").ifPresent(text -> properties.put(Property.DESCRIPTION, text));
        format(node).ifPresent(text -> properties.put(Property.FORMAT, text));
        text(node, "folder").ifPresent(text -> properties.put(Property.FOLDER, text));
        text(node, "category").ifPresent(text -> properties.put(Property.CATEGORY, text));
        node.get("hidden").ifPresent(hidden -> properties.put(Property.HIDDEN, Boolean.toString(hidden.bool())));
        node.get("summarize")
                .ifPresent(summary -> properties.put(Property.SUMMARIZE_BY, Names.of(summary.choice(Summary.class))));
        return new ColumnEntry(
                name,
                node.get("name").map(rename -> name(rename.text(), rename)),
                text(node, "sort_by"),
                properties,
                node.where());
    }

    private static MeasureEntry measure(String name, YamlNode node) {
        if (!node.isMapping()) {
            return new MeasureEntry(
                    new Measure(
                            name(name, node),
                            dax(node),
                            Optional.empty(),
                            Optional.empty(),
                            Optional.empty(),
                            node.where()),
                    Optional.empty(),
                    List.of());
        }
        node.allowKeys(List.of("dax", "table", "format", "folder", "description", "time"));
        YamlNode dax = node.require("dax");
        return new MeasureEntry(
                new Measure(
                        name(name, node),
                        dax(dax),
                        format(node),
                        text(node, "folder"),
                        text(node, "description"),
                        dax.where()),
                text(node, "table"),
                node.get("time").stream()
                        .flatMap(time -> time.list().stream())
                        .flatMap(ModelSection::forms)
                        .distinct()
                        .toList());
    }

    private static Stream<TimeForm> forms(YamlNode node) {
        return node.text().equals("all") ? Stream.of(TimeForm.values()) : Stream.of(node.choice(TimeForm.class));
    }

    private static String dax(YamlNode node) {
        if (node.isList()) {
            throw node.error("YAML reads DAX that starts with [ as a list. Put the whole expression in double quotes.");
        }
        // As pasted from a formula bar.
        return node.text().strip().replaceFirst("^:?=\\s*", "");
    }

    private static Optional<String> format(YamlNode node) {
        if (node.get("format").filter(YamlNode::isEmpty).isPresent()) {
            throw node.require("format")
                    .error("format is empty. YAML reads # as a comment, so put the format in quotes: '#,0.00'.");
        }
        return text(node, "format");
    }

    private static String name(String typed, YamlNode node) {
        String name = TmdlText.oneLine(typed);
        if (name.isEmpty()) {
            throw node.error("a name cannot be blank.");
        }
        return name;
    }

    private static Optional<String> text(YamlNode node, String key) {
        return node.get(key).map(YamlNode::text);
    }

    private static <T> List<T> each(YamlNode node, String key, BiFunction<String, YamlNode, T> read) {
        return node.get(key).stream()
                .flatMap(mapping -> mapping.entries().entrySet().stream())
                .map(entry -> read.apply(entry.getKey(), entry.getValue()))
                .toList();
    }
}
