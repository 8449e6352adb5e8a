package dev.lagoa.engine.plan;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Where a query's rows come from, and what can change them while its tables' rows stay the same.
 *
 * @param columns for each column that follows time, in lower case, the clocks that it follows
 * @param filters the clocks that decide which rows there are
 * @param drivers the tables that give it its rows, where the others only add columns or filter
 * @param takesOneDay whether a filter lets through the rows of just one day, which moves with today
 * @param summarizes whether a new row in a table can change a row of the result, as in a sum or a ranking
 */
public record Lineage(
        Map<String, Set<Clock>> columns,
        Set<Clock> filters,
        Set<String> drivers,
        boolean takesOneDay,
        boolean summarizes) {
    /** Among the drivers, files and earlier versions, whose changes are not known. */
    public static final String UNTRACKED = "";

    /** What a value may follow. */
    public enum Clock {
        /** {@code current_date()}. */
        TODAY,
        /** Today, as another table has it: a calendar column that is relative to today, or an input's filter. */
        CALENDAR,
        /** The time of day. A date or a text that is made of it counts as today. */
        NOW,
        RANDOM
    }

    /** A table that keeps what was put in it. */
    public static Lineage ofStored(String table) {
        return new Lineage(Map.of(), Set.of(), Set.of(table), false, false);
    }

    public static Lineage ofCalendar(List<String> relativeColumns) {
        Map<String, Set<Clock>> columns = relativeColumns.stream()
                .collect(toMap(name -> name.toLowerCase(Locale.ROOT), name -> Set.of(Clock.CALENDAR)));
        return new Lineage(columns, Set.of(), Set.of(), false, false);
    }

    /**
     * Of a plan resolved over planned tables, before today's date is put in.
     *
     * @param grows whether a table gains rows by files or batches, which makes it the driver of a join on either side
     */
    public static Lineage of(
            LogicalPlan resolved, Volatility volatility, Function<String, Lineage> tables, Predicate<String> grows) {
        return new LineageWalk(tables, grows).of(resolved, volatility);
    }

    public boolean follows(String column, Clock clock) {
        return columns.getOrDefault(column.toLowerCase(Locale.ROOT), Set.of()).contains(clock);
    }

    /** Whether a column differs from one run to the next. */
    public boolean varies(String column) {
        return follows(column, Clock.NOW) || follows(column, Clock.RANDOM);
    }

    public boolean hasVaryingColumn() {
        return shows(Clock.NOW) || shows(Clock.RANDOM);
    }

    /** Whether any column follows this clock. */
    public boolean shows(Clock clock) {
        return columns.values().stream().anyMatch(clocks -> clocks.contains(clock));
    }
}
