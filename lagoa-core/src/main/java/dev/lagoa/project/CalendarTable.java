package dev.lagoa.project;

import dev.lagoa.calendar.CalendarSettings;
import dev.lagoa.calendar.DateTable;
import dev.lagoa.calendar.layout.Column;
import dev.lagoa.calendar.layout.Layout;
import dev.lagoa.calendar.layout.TimeTable;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Headers;
import dev.lagoa.engine.rows.Rows;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A table that a project's {@code calendar} section asks for. */
public sealed interface CalendarTable {
    /** The calendar, then the time-of-day table if there is one. */
    static List<CalendarTable> tables(CalendarSection calendar, Optional<ModelSection> model) {
        List<RelationshipEntry> related = model.stream()
                .flatMap(section -> section.relationships().stream().map(section::beforeRenaming))
                .filter(entry ->
                        calendar.start().isEmpty() && entry.to().table().equalsIgnoreCase(calendar.table()))
                .filter(entry -> !entry.from().table().equalsIgnoreCase(calendar.table()))
                .toList();
        List<CalendarTable> tables = new ArrayList<>(List.of(new Dates(calendar, related)));
        calendar.timeTable()
                .ifPresent(
                        name -> tables.add(new Times(name, calendar.settings().language())));
        return tables;
    }

    /** Whether a stored table looks like one of these, in any language, and so can be made again if it is replaced. */
    static boolean couldHaveMade(StructType stored) {
        List<String> names = List.of(stored.fieldNames());
        return Stream.of(Language.values())
                .anyMatch(language -> names.containsAll(DateTable.layout(CalendarSettings.builder()
                                        .language(language)
                                        .build())
                                .names())
                        || names.equals(TimeTable.layout(language).names()));
    }

    String name();

    Language language();

    StructType columns();

    /** The columns whose values follow today. */
    default List<String> relativeColumns() {
        return List.of();
    }

    /** The relationships whose dates set its range. Their tables must be built first. */
    default List<RelationshipEntry> related() {
        return List.of();
    }

    /** @param years those that the related dates span, if there are any */
    Rows.InMemory rows(LocalDate today, Optional<CalendarSection.Years> years, Engines engines);

    /** The calendar itself. */
    record Dates(CalendarSection section, List<RelationshipEntry> related) implements CalendarTable {
        @Override
        public String name() {
            return section.table();
        }

        @Override
        public Language language() {
            return section.settings().language();
        }

        @Override
        public StructType columns() {
            return schema(DateTable.layout(section.settings()));
        }

        @Override
        public List<String> relativeColumns() {
            return DateTable.relativeColumns(section.settings()).stream()
                    .map(Headers::columnName)
                    .toList();
        }

        @Override
        public Rows.InMemory rows(LocalDate today, Optional<CalendarSection.Years> years, Engines engines) {
            return new Rows.InMemory(
                    columns(), section.dates(today, years, engines).rows());
        }
    }

    /** The time-of-day table. */
    record Times(String name, Language language) implements CalendarTable {
        @Override
        public StructType columns() {
            return schema(TimeTable.layout(language));
        }

        @Override
        public Rows.InMemory rows(LocalDate today, Optional<CalendarSection.Years> years, Engines engines) {
            return new Rows.InMemory(columns(), TimeTable.rows(language));
        }
    }

    private static StructType schema(Layout<?> layout) {
        return new StructType(layout.columns().stream()
                .map(column -> Headers.field(column.name().in(layout.language()), sparkType(column.type())))
                .toArray(StructField[]::new));
    }

    private static DataType sparkType(Column.Type type) {
        return switch (type) {
            case DATE -> DataTypes.DateType;
            case INTEGER -> DataTypes.IntegerType;
            case TEXT -> DataTypes.StringType;
        };
    }
}
