package dev.lagoa.engine;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Where a query's rows come from, and what can change them while its tables' rows stay the same.
 *
 * @param columns for each column that follows time, in lower case, the clocks that it follows
 * @param filters the clocks that decide which rows there are
 * @param drivers the tables that give it its rows, where the others only add columns or filter
 * @param summarizes whether a new row in a table can change a row of the result, as in a sum or a ranking
 */
public record Lineage(Map<String, Set<Clock>> columns, Set<Clock> filters, Set<String> drivers, boolean summarizes) {
    /** Among the drivers, files and earlier versions, whose changes are not known. */
    public static final String UNTRACKED = "";

    /** What a value may follow. */
    public enum Clock {
        /** {@code current_date()}. */
        TODAY,
        /** A calendar column that is relative to today. */
        CALENDAR,
        /** The time of day, or random numbers. */
        EACH_RUN
    }

    /** A table that keeps what was put in it. */
    public static Lineage ofStored(String table) {
        return new Lineage(Map.of(), Set.of(), Set.of(table), false);
    }

    public static Lineage ofCalendar(List<String> relativeColumns) {
        return new Lineage(
                relativeColumns.stream()
                        .collect(toMap(name -> name.toLowerCase(Locale.ROOT), name -> Set.of(Clock.CALENDAR))),
                Set.of(),
                Set.of(),
                false);
    }

    /** Of a plan resolved over planned tables, before today's date is put in. */
    public static Lineage of(LogicalPlan resolved, Volatility volatility, Function<String, Lineage> tables) {
        return new LineageWalk(tables).of(resolved, volatility);
    }

    public boolean follows(String column, Clock clock) {
        return columns.getOrDefault(column.toLowerCase(Locale.ROOT), Set.of()).contains(clock);
    }

    /** Whether any column follows this clock. */
    public boolean shows(Clock clock) {
        return columns.values().stream().anyMatch(clocks -> clocks.contains(clock));
    }
}
