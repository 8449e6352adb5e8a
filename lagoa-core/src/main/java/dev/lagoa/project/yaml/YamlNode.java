package dev.lagoa.project.yaml;

import static java.util.stream.Collectors.joining;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import java.io.StringReader;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A value in a YAML file that knows its line. Scalars stay as typed, so {@code NO} and {@code 010} are text. */
public final class YamlNode {
    private static final String CONDITION = "INVALID_PROJECT";

    private final String file;
    private final String key;
    private final Node node;

    private YamlNode(String file, String key, Node node) {
        this.file = file;
        this.key = key;
        this.node = node;
    }

    /** Parses a document; {@code file} is how messages name it. */
    public static YamlNode parse(String file, String text) {
        try {
            LoaderOptions options = new LoaderOptions();
            options.setMergeOnCompose(true);
            Node root = new Yaml(options).compose(new StringReader(text));
            if (root == null) {
                throw new LagoaException(CONDITION, file + ":1: the file is empty. Run 'lagoa init' to write one.");
            }
            return new YamlNode(file, "the file", root);
        } catch (MarkedYAMLException e) {
            throw new LagoaException(
                    CONDITION,
                    "%s:%d: this is not valid YAML: %s. Indent with spaces, and put text that holds ':', '#' or '\\' in single quotes."
                            .formatted(file, e.getProblemMark().getLine() + 1, e.getProblem()),
                    e);
        } catch (YAMLException e) {
            throw new LagoaException(CONDITION, file + ": this is not valid YAML: " + e.getMessage(), e);
        }
    }

    /** The file and line, as {@code lagoa.yaml:12}. */
    public String where() {
        return file + ":" + (node.getStartMark().getLine() + 1);
    }

    /** A failure that names this value's file and line. */
    public LagoaException error(String message) {
        return new LagoaException(CONDITION, where() + ": " + message);
    }

    public boolean isMapping() {
        return node instanceof MappingNode;
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    /** Whether the key has nothing after it. */
    public boolean isEmpty() {
        return node.getTag().equals(Tag.NULL);
    }

    public String text() {
        if (node instanceof ScalarNode scalar && !isEmpty()) {
            return scalar.getValue();
        }
        throw error(key + " needs a single value.");
    }

    public int integer() {
        try {
            return Integer.parseInt(text());
        } catch (NumberFormatException e) {
            throw error("%s must be a whole number, not '%s'.".formatted(key, text()));
        }
    }

    public boolean bool() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw error("%s must be true or false, not '%s'.".formatted(key, text()));
        };
    }

    public LocalDate date() {
        try {
            return LocalDate.parse(text());
        } catch (DateTimeParseException e) {
            throw error("%s must be a date written as 2024-12-31, not '%s'.".formatted(key, text()));
        }
    }

    /** The constant of this name, written in lower case. */
    public <E extends Enum<E>> E choice(Class<E> type) {
        Map<String, E> choices = new LinkedHashMap<>();
        EnumSet.allOf(type).forEach(choice -> choices.put(choice.name().toLowerCase(Locale.ROOT), choice));
        E chosen = choices.get(text().toLowerCase(Locale.ROOT));
        if (chosen == null) {
            throw error("%s must be one of %s, not '%s'.%s"
                    .formatted(
                            key,
                            String.join(", ", choices.keySet()),
                            text(),
                            NearNames.hint(text(), choices.keySet())));
        }
        return chosen;
    }

    /** The items of a list; a single value is a list of one. */
    public List<YamlNode> list() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new YamlNode(file, "an item of " + key, item))
                    .toList();
        }
        return isEmpty() ? List.of() : List.of(this);
    }

    public List<String> texts() {
        return list().stream().map(YamlNode::text).toList();
    }

    /** The keys and values of a mapping, in the file's order. */
    public Map<String, YamlNode> entries() {
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : tuples()) {
            YamlNode name = keyOf(tuple);
            if (entries.put(name.text(), new YamlNode(file, "'" + name.text() + "'", tuple.getValueNode())) != null) {
                throw name.error("'%s' is given twice. Keep one.".formatted(name.text()));
            }
        }
        return entries;
    }

    public Optional<YamlNode> get(String name) {
        return Optional.ofNullable(entries().get(name));
    }

    public YamlNode require(String name) {
        return get(name).orElseThrow(() -> error("%s needs '%s'.".formatted(key, name)));
    }

    /** Refuses any other key of this mapping. */
    public YamlNode allowKeys(Collection<String> allowed) {
        for (NodeTuple tuple : tuples()) {
            YamlNode name = keyOf(tuple);
            if (!allowed.contains(name.text())) {
                String hint = NearNames.hint(name.text(), allowed);
                throw name.error("unknown key '%s'.%s"
                        .formatted(
                                name.text(),
                                hint.isEmpty() ? " The keys here are " + String.join(", ", allowed) + "." : hint));
            }
        }
        return this;
    }

    /** The value with no comments, layout or quoting, to tell whether it has changed. */
    public String canonical() {
        if (isMapping()) {
            return tuples().stream()
                    .map(tuple -> keyOf(tuple).canonical() + new YamlNode(file, key, tuple.getValueNode()).canonical())
                    .collect(joining("", "{", "}"));
        }
        if (isList()) {
            return list().stream().map(YamlNode::canonical).collect(joining("", "[", "]"));
        }
        return isEmpty() ? "~" : text().length() + ":" + text();
    }

    private YamlNode keyOf(NodeTuple tuple) {
        return new YamlNode(file, "a key", tuple.getKeyNode());
    }

    private List<NodeTuple> tuples() {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue();
        }
        if (isEmpty()) {
            return List.of();
        }
        throw error(key + " needs 'key: value' lines, with a space after each colon.");
    }
}
