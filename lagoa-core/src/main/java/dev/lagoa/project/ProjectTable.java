package dev.lagoa.project;

import dev.lagoa.files.SourceSpec;
import dev.lagoa.lakehouse.WriteOptions;

/** A table that a project makes. */
public sealed interface ProjectTable {
    String name();

    /** The file, and the line where there is one, that declares it. */
    String origin();

    WriteOptions options();

    /** An entry of {@code sources}. */
    record Source(String name, String origin, SourceSpec files, WriteOptions options) implements ProjectTable {}

    /** A file of {@code tables/}. */
    record Sql(String name, String origin, String text, WriteOptions options) implements ProjectTable {}

    /** The calendar or the time-of-day table. */
    record Calendar(CalendarTable table, String origin) implements ProjectTable {
        @Override
        public String name() {
            return table.name();
        }

        @Override
        public WriteOptions options() {
            return WriteOptions.replace();
        }
    }
}
