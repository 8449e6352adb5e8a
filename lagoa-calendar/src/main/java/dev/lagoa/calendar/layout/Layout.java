package dev.lagoa.calendar.layout;

import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Phrase;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a generated table looks like, without its rows.
 *
 * @param columns the first identifies a row
 */
public record Layout<R>(Language language, Phrase description, List<Column<R>> columns, List<Hierarchy> hierarchies) {
    /** Columns from coarse to fine, by {@link Column#id()}. */
    public record Hierarchy(Phrase name, List<String> levels) {
        public static Hierarchy of(String name, String... levels) {
            return new Hierarchy(Phrase.of(name), List.of(levels));
        }
    }

    /** Keeps only the hierarchies whose levels are all among the columns. */
    public Layout {
        Set<String> ids = columns.stream().map(Column::id).collect(Collectors.toSet());
        hierarchies = hierarchies.stream()
                .filter(hierarchy -> ids.containsAll(hierarchy.levels()))
                .toList();
    }

    public List<String> names() {
        return columns.stream().map(column -> column.name().in(language)).toList();
    }

    /** The name, in this language, of the column with that id. */
    public String name(String id) {
        return columns.stream()
                .filter(column -> column.id().equals(id))
                .findFirst()
                .orElseThrow()
                .name()
                .in(language);
    }

    /** Rows are computed as they are read, so a long calendar takes no memory. */
    public List<List<@Nullable Object>> rows(int count, IntFunction<R> source) {
        return new AbstractList<>() {
            @Override
            public List<@Nullable Object> get(int index) {
                R row = source.apply(Objects.checkIndex(index, count));
                List<@Nullable Object> values = new ArrayList<>(columns.size());
                for (Column<R> column : columns) {
                    values.add(column.value().apply(row));
                }
                return values;
            }

            @Override
            public int size() {
                return count;
            }
        };
    }
}
