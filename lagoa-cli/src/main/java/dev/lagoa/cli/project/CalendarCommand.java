package dev.lagoa.cli.project;

import dev.lagoa.cli.shared.ResultFormat;
import dev.lagoa.cli.shared.ResultTable;
import dev.lagoa.cli.shared.Subcommand;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.export.OutputFile;
import dev.lagoa.lakehouse.Lakehouse;
import dev.lagoa.lakehouse.WriteOptions;
import dev.lagoa.lakehouse.Written;
import dev.lagoa.project.CalendarSection;
import dev.lagoa.project.CalendarTable;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with no reader here are read by name, in {@link CalendarOptions#section}. */
@Command(name = "calendar", description = "Prints the calendar table, or saves it.", sortOptions = false)
public final class CalendarCommand extends Subcommand {
    @Option(names = "--start", paramLabel = "DATE", description = "The first date (default: 2020-01-01).")
    @Nullable
    String start;

    @Option(names = "--end", paramLabel = "DATE", description = "The last date.")
    @Nullable
    String end;

    @Option(
            names = "--future-years",
            paramLabel = "N",
            description = "With no --end, stop at the end of the Nth year ahead (default: 5).")
    @Nullable
    String futureYears;

    @Mixin
    private CalendarOptions calendar;

    @Option(names = "--weekend", paramLabel = "DAYS", description = "The weekly days off (default: sat,sun).")
    @Nullable
    String weekend;

    @Option(
            names = "--first-weekday",
            paramLabel = "DAY",
            description = "The day that starts a week (default: monday).")
    @Nullable
    String firstWeekday;

    @Option(
            names = "--fiscal-start-month",
            paramLabel = "1-12",
            description = "The fiscal year's first month (default: 1).")
    @Nullable
    String fiscalStartMonth;

    @Option(
            names = "--fiscal-year-name",
            paramLabel = "span|start|end",
            description = "Name it 2024-2025 (default), 2024 or 2025.")
    @Nullable
    String fiscalYearName;

    @Option(
            names = "--week-pattern",
            paramLabel = "4-4-5|4-5-4|5-4-4",
            description = "Add a retail year of whole weeks.")
    @Nullable
    String weekPattern;

    @Option(
            names = "--retail-year-end",
            paramLabel = "nearest|last",
            description = "The week that ends a retail year (default: nearest).")
    @Nullable
    String retailYearEnd;

    @Option(
            names = "--closing-start-day",
            paramLabel = "1-31",
            description = "Add a closing month that starts on this day.")
    @Nullable
    String closingStartDay;

    @Option(
            names = "--columns",
            paramLabel = "GROUPS",
            description =
                    "More columns: key, boundaries, periods, offsets, fiscal, retail, closing, business, holidays, or all.")
    @Nullable
    String columns;

    @Option(names = "--time-of-day", description = "Give the table of a day's minutes instead.")
    private boolean timeOfDay;

    @Option(names = "--table", paramLabel = "NAME", description = "Save it as this table of the lakehouse.")
    private @Nullable String table;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write it to a .csv, .jsonl, .parquet or .xlsx file.")
    private @Nullable Path output;

    @Override
    protected void run() {
        CalendarSection section = calendar.section(this, spec);
        Engines engines = engines();
        Rows.InMemory rows = timeOfDay
                ? new CalendarTable.Times(section.table(), section.settings().language()).rows()
                : new CalendarTable.Dates(section, List.of()).rows(calendar.today(this), engines);
        if (output != null) {
            note("Wrote " + OutputFile.write(rows, output, engines) + " rows to " + output + ".");
        }
        if (table != null) {
            save(table, rows, lakehouse());
        } else if (output == null) {
            printer(ZoneOffset.UTC).print(rows);
        }
    }

    private void save(String name, Rows rows, Lakehouse lakehouse) {
        if (lakehouse
                .find(name)
                .filter(stored -> !CalendarTable.couldHaveMade(stored.schema()))
                .isPresent()) {
            throw LagoaException.of("TABLE_OR_VIEW_ALREADY_EXISTS.NOT_A_CALENDAR", name);
        }
        Written written = lakehouse.write(name, rows, WriteOptions.replace());
        if (format() == ResultFormat.TABLE) {
            note("Saved " + written.rows() + " rows as table " + written.table() + " in " + lakehouse + ".");
        } else {
            print(new ResultTable()
                    .texts("table")
                    .longs("rows", "version")
                    .add(written.table(), written.rows(), written.version()));
        }
    }
}
