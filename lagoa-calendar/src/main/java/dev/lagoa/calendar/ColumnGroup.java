package dev.lagoa.calendar;

import dev.lagoa.calendar.layout.Column;
import java.util.Arrays;
import java.util.List;

/** A set of date-table columns that is asked for as a whole. */
public enum ColumnGroup {
    STANDARD("Always present."),
    KEY("An integer key."),
    BOUNDARIES("The first and last day of each period."),
    PERIODS("Half-years, bimesters, fortnights, weeks and the day of the year."),
    OFFSETS("Distances from today, and to-date flags."),
    FISCAL("More fiscal periods."),
    RETAIL("A year of whole weeks: 4-4-5, 4-5-4 or 5-4-4."),
    CLOSING("A month that starts on any day."),
    BUSINESS("Business-day counts and neighbours."),
    HOLIDAYS("A holiday's scope, kind and legal basis.");

    private final String summary;

    ColumnGroup(String summary) {
        this.summary = summary;
    }

    public String summary() {
        return summary;
    }

    public List<Column<Day>> columns() {
        return switch (this) {
            case STANDARD -> StandardColumns.all();
            case KEY -> PeriodColumns.key();
            case BOUNDARIES -> PeriodColumns.boundaries();
            case PERIODS -> PeriodColumns.periods();
            case OFFSETS -> OffsetColumns.all();
            case FISCAL -> FiscalColumns.fiscal();
            case RETAIL -> FiscalColumns.retail();
            case CLOSING -> FiscalColumns.closing();
            case BUSINESS -> BusinessColumns.businessDays();
            case HOLIDAYS -> BusinessColumns.holidays();
        };
    }

    /** The columns of every group. */
    public static List<Column<Day>> allColumns() {
        return Arrays.stream(values())
                .flatMap(group -> group.columns().stream())
                .toList();
    }
}
