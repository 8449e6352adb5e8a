package dev.lagoa.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagoa.calendar.layout.Column;
import dev.lagoa.calendar.layout.TimeTable;
import dev.lagoa.calendar.text.Language;
import dev.lagoa.calendar.text.Names;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps {@code docs/calendar-columns.md} equal to the definitions. {@code -Dlagoa.regenerate=true} rewrites it. */
class ColumnManualTest {
    private static final String INTRODUCTION = """
            # Calendar columns

            Every column of the [calendar](calendar.md), by group. Examples are for 2025-04-21 in `pt-BR`, with today on
            2025-06-10, a fiscal year from April and a closing month from the 21st. In Power BI, dates have the format
            `Short Date` and numbers `0`.

            This page is generated from the columns' definitions:
            `mvn test -pl lagoa-calendar -Dtest=ColumnManualTest -Dlagoa.regenerate=true`.
            """;

    @Test
    void theManualIsCurrent() throws IOException {
        Path page = Path.of(System.getProperty("lagoa.checkout"), "docs", "calendar-columns.md");
        if (Boolean.getBoolean("lagoa.regenerate")) {
            Files.writeString(page, manual());
        }
        assertThat(page).content(StandardCharsets.UTF_8).isEqualToNormalizingNewlines(manual());
    }

    private static String manual() {
        LocalDate date = LocalDate.of(2025, 4, 21);
        CalendarSettings settings = CalendarSettings.builder()
                .fiscalStart(Month.APRIL)
                .closingStartDay(21)
                .build();
        Day day = new Day(date, new DateTable(settings, date.withDayOfYear(1), date, LocalDate.of(2025, 6, 10)));
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (ColumnGroup group : ColumnGroup.values()) {
            page.append(section("`" + Names.of(group) + "`", group.summary(), group.columns(), day));
        }
        return page
                + section(
                        "The time-of-day table",
                        "One row a minute; examples are for 13:47.",
                        TimeTable.layout(Language.PT_BR).columns(),
                        LocalTime.of(13, 47));
    }

    private static <R> String section(String title, String summary, List<Column<R>> columns, R example) {
        String rows = columns.stream()
                .map(column -> String.join(
                        " | ",
                        column.name().portuguese(),
                        column.name().english(),
                        column.name().spanish(),
                        Names.of(column.type()),
                        column.description().english(),
                        String.valueOf(column.value().apply(example)),
                        column.folder().label().portuguese() + (column.hidden() ? " (hidden)" : ""),
                        column.sortedBy().orElse("")))
                .collect(Collectors.joining(" |\n| ", "| ", " |\n"));
        return "\n## " + title + "\n\n" + summary
                + "\n\n| pt-BR | en | es | type | meaning | example | folder | sorted by |\n" + "|---".repeat(8) + "|\n"
                + rows;
    }
}
