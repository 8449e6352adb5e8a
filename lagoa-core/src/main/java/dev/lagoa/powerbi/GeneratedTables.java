package dev.lagoa.powerbi;

import dev.lagoa.calendar.layout.Column;
import dev.lagoa.calendar.layout.Layout;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.powerbi.ModelColumn.Property;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Describes the calendar and the time-of-day table in the model, from the definitions of their columns. */
public final class GeneratedTables {
    private GeneratedTables() {}

    /** Configures those of the table's columns that the layout defines. */
    public static ModelTable configure(ModelTable table, Layout<?> layout) {
        Language language = layout.language();
        Column<?> key = layout.columns().get(0);
        ModelTable configured = table;
        for (Column<?> definition : layout.columns()) {
            configured = configured.mapColumns(
                    column -> column.name().equals(definition.name().in(language))
                            ? configure(column, definition, layout).with(Property.KEY, definition.equals(key))
                            : column);
        }
        List<ModelTable.Hierarchy> hierarchies = layout.hierarchies().stream()
                .map(hierarchy -> new ModelTable.Hierarchy(
                        hierarchy.name().in(language),
                        hierarchy.levels().stream().map(layout::name).toList()))
                .filter(hierarchy -> table.columnNames().containsAll(hierarchy.levels()))
                .toList();
        boolean isDateTable = key.type() == Column.Type.DATE && configured.key().isPresent();
        return new ModelTable(
                table.name(),
                Optional.of(layout.description().in(language)),
                isDateTable,
                configured.columns(),
                table.measures(),
                hierarchies);
    }

    private static ModelColumn configure(ModelColumn column, Column<?> definition, Layout<?> layout) {
        Map<Property, String> properties = new HashMap<>(column.properties());
        properties.put(Property.DESCRIPTION, definition.description().in(layout.language()));
        properties.put(Property.FOLDER, definition.folder().label().in(layout.language()));
        properties.put(Property.HIDDEN, String.valueOf(definition.hidden()));
        definition.format().ifPresent(format -> properties.put(Property.FORMAT, format));
        definition.sortedBy().ifPresent(id -> properties.put(Property.SORT_BY, layout.name(id)));
        return new ModelColumn(column.name(), column.source(), column.type(), properties);
    }
}
