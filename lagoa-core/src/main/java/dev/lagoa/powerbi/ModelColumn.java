package dev.lagoa.powerbi;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A column of the model.
 *
 * @param source its name in the Delta table
 */
public record ModelColumn(String name, String source, ColumnType type, Map<Property, String> properties) {
    /** What may be said of a column. A flag's value is {@code true} or {@code false}. */
    public enum Property {
        DESCRIPTION,
        HIDDEN,
        KEY,
        AVAILABLE_IN_MDX,
        FORMAT,
        CATEGORY,
        FOLDER,
        SUMMARIZE_BY,
        SORT_BY
    }

    public ModelColumn {
        properties = Map.copyOf(properties);
    }

    public static ModelColumn of(String name, String source, ColumnType type) {
        return new ModelColumn(name, source, type, Map.of());
    }

    public Optional<String> get(Property property) {
        return Optional.ofNullable(properties.get(property));
    }

    public boolean is(Property flag) {
        return Boolean.parseBoolean(properties.get(flag));
    }

    public ModelColumn with(Property property, Object value) {
        Map<Property, String> changed = new HashMap<>(properties);
        changed.put(property, value.toString());
        return new ModelColumn(name, source, type, changed);
    }

    /** Sets a property only if nothing has set it. */
    ModelColumn withDefault(Property property, Object value) {
        return properties.containsKey(property) ? this : with(property, value);
    }
}
