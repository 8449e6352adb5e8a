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
import dev.lagoa.lakehouse.LakehouseView;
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

    default StructType columns() {
        return this instanceof Dates dates
                ? schema(DateTable.layout(dates.section().settings()))
                : schema(TimeTable.layout(((Times) this).language()));
    }

    /** The columns whose values follow today. */
    default List<String> relativeColumns() {
        return this instanceof Dates dates
                ? DateTable.relativeColumns(dates.section().settings()).stream()
                        .map(Headers::columnName)
                        .toList()
                : List.of();
    }

    /** The tables whose dates set the range, which must be built first. */
    List<String> inputs();

    Rows rows(LocalDate today, LakehouseView tables, Engines engines);

    /** The calendar itself. */
    record Dates(CalendarSection section, List<RelationshipEntry> related) implements CalendarTable {
        @Override
        public String name() {
            return section.table();
        }

        @Override
        public List<String> inputs() {
            return related.stream()
                    .map(entry -> entry.from().table())
                    .distinct()
                    .toList();
        }

        @Override
        public Rows rows(LocalDate today, LakehouseView tables, Engines engines) {
            return rows(today, CalendarRange.of(related, section.settings().language(), tables, engines), engines);
        }

        /** The rows of a calendar that nothing relates to. */
        public Rows.InMemory rows(LocalDate today, Engines engines) {
            return rows(today, Optional.empty(), engines);
        }

        private Rows.InMemory rows(LocalDate today, Optional<CalendarSection.Years> years, Engines engines) {
            return new Rows.InMemory(
                    schema(DateTable.layout(section.settings())),
                    section.dates(today, years, engines).rows());
        }
    }

    /** The time-of-day table. */
    record Times(String name, Language language) implements CalendarTable {
        @Override
        public List<String> inputs() {
            return List.of();
        }

        @Override
        public Rows rows(LocalDate today, LakehouseView tables, Engines engines) {
            return rows();
        }

        public Rows.InMemory rows() {
            return new Rows.InMemory(schema(TimeTable.layout(language)), TimeTable.rows(language));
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
