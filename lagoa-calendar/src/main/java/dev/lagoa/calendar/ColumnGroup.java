package dev.lagoa.calendar;

import dev.lagoa.calendar.layout.Column;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A set of date-table columns that is asked for as a whole. */
public enum ColumnGroup {
    STANDARD(StandardColumns::all, "Always present."),
    KEY(PeriodColumns::key, "An integer key."),
    BOUNDARIES(PeriodColumns::boundaries, "The first and last day of each period."),
    PERIODS(PeriodColumns::periods, "Half-years, bimesters, fortnights, weeks and the day of the year."),
    OFFSETS(OffsetColumns::all, "Distances from today, and to-date flags."),
    FISCAL(FiscalColumns::fiscal, "More fiscal periods."),
    RETAIL(FiscalColumns::retail, "A year of whole weeks: 4-4-5, 4-5-4 or 5-4-4."),
    CLOSING(FiscalColumns::closing, "A month that starts on any day."),
    BUSINESS(BusinessColumns::businessDays, "Business-day counts and neighbours."),
    HOLIDAYS(BusinessColumns::holidays, "A holiday's scope, kind and legal basis.");

    private final String summary;
    private final Supplier<List<Column<Day>>> columns;

    ColumnGroup(Supplier<List<Column<Day>>> columns, String summary) {
        this.columns = columns;
        this.summary = summary;
    }

    public String summary() {
        return summary;
    }

    public List<Column<Day>> columns() {
        return columns.get();
    }

    /** The columns of every group. */
    public static List<Column<Day>> allColumns() {
        return Arrays.stream(values())
                .flatMap(group -> group.columns().stream())
                .toList();
    }
}
