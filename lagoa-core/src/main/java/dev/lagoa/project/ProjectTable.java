package dev.lagoa.project;

import dev.lagoa.files.SourceSpec;
import dev.lagoa.lakehouse.WriteOptions;

/** A table that a project makes. */
public sealed interface ProjectTable {
    String name();

    /** The file, and the line where there is one, that declares it. */
    String origin();

    TableSection section();

    default WriteOptions options() {
        return section().options();
    }

    /** An entry of {@code sources}. */
    record Source(String name, String origin, SourceSpec files, TableSection section) implements ProjectTable {}

    /** A file of {@code tables/}. */
    record Sql(String name, String origin, String text, TableSection section) implements ProjectTable {}

    /** The calendar or the time-of-day table. */
    record Calendar(CalendarTable table, String origin, TableSection section) implements ProjectTable {
        @Override
        public String name() {
            return table.name();
        }
    }
}
