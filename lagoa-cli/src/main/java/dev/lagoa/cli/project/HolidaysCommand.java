package dev.lagoa.cli.project;

import dev.lagoa.calendar.DateTable;
import dev.lagoa.calendar.Holiday;
import dev.lagoa.calendar.text.CalendarException;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Names;
import dev.lagoa.cli.shared.GlobalOptions;
import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.project.CalendarSection;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "holidays", description = "Lists a year's holidays, with their legal basis.", sortOptions = false)
public final class HolidaysCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "YEAR", description = "The year (default: this one).")
    private @Nullable Integer year;

    @Mixin
    private CalendarOptions calendar;

    @Mixin
    private GlobalOptions options;

    @Override
    public void run() {
        CalendarSection section = calendar.section();
        int wanted = year == null ? calendar.today().getYear() : year;
        if (wanted < DateTable.FIRST_YEAR || wanted > DateTable.LAST_YEAR) {
            throw options.usageError("USAGE.YEAR", DateTable.FIRST_YEAR, DateTable.LAST_YEAR, wanted);
        }
        try (Engines engines = options.engines()) {
            Language language = section.settings().language();
            List<Holiday> holidays =
                    section.completeSettings(engines).holidays().in(wanted);
            options.printer()
                    .print(new Rows.InMemory(
                            schema(),
                            holidays.stream()
                                    .map(holiday -> row(holiday, language))
                                    .toList()));
        } catch (CalendarException e) {
            throw new LagoaException("INVALID_CALENDAR", String.valueOf(e.getMessage()), e);
        }
    }

    private static StructType schema() {
        StructType schema = new StructType().add("date", DataTypes.DateType);
        for (String name : List.of("weekday", "name", "scope", "kind", "basis")) {
            schema = schema.add(name, DataTypes.StringType);
        }
        return schema;
    }

    private static List<@Nullable Object> row(Holiday holiday, Language language) {
        return Arrays.asList(
                holiday.date(),
                language.name(holiday.date().getDayOfWeek()),
                holiday.name(),
                Names.of(holiday.scope()),
                Names.of(holiday.kind()),
                holiday.basis().orElse(null));
    }
}
