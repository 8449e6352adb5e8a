package dev.lagoa.powerbi;

import dev.lagoa.calendar.layout.Column;
import dev.lagoa.calendar.layout.Layout;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.powerbi.ModelColumn.Property;
import java.util.List;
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
        List<ModelTable.Hierarchy> hierarchies = layout.drills().stream()
                .map(drill -> new ModelTable.Hierarchy(
                        drill.name().in(language),
                        drill.levels().stream().map(layout::name).toList()))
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
        ModelColumn described = column.with(
                        Property.DESCRIPTION, definition.description().in(layout.language()))
                .with(Property.FOLDER, definition.folder().label().in(layout.language()))
                .with(Property.HIDDEN, definition.hidden());
        ModelColumn formatted = definition
                .format()
                .map(format -> described.with(Property.FORMAT, format))
                .orElse(described);
        return definition
                .sortedBy()
                .map(id -> formatted.with(Property.SORT_BY, layout.name(id)))
                .orElse(formatted);
    }
}
