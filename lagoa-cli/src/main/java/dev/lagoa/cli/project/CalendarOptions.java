package dev.lagoa.cli.project;

import dev.lagoa.cli.shared.Invocation;
import dev.lagoa.cli.shared.Subcommand;
import dev.lagoa.error.LagoaException;
import dev.lagoa.project.CalendarSection;
import java.time.LocalDate;
import java.util.List;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Declares and reads the options of {@code calendar} and {@code holidays} that are calendar settings. Each is named
 * after its key in {@code lagoa.yaml}, and its text is parsed by the same code.
 */
final class CalendarOptions implements IModelTransformer {
    private static final List<String> FOR_HOLIDAYS =
            List.of("--holidays", "--observe", "--holidays-file", "--locale", "--today");

    @Override
    public CommandSpec transform(CommandSpec spec) {
        add(spec, "--start", "DATE", "The first date (default: 2020-01-01).");
        add(spec, "--end", "DATE", "The last date.");
        add(spec, "--future-years", "N", "With no --end, stop at the end of the Nth year ahead (default: 5).");
        add(spec, "--holidays", "PLACE", "Whose holidays: BR (default), BR-SP, \"BR-SP/São Paulo\", US-CA, none.");
        add(spec, "--observe", "public|bank|customary", "Which of them are days off (default: bank).");
        add(spec, "--holidays-file", "FILE", "Your own days off and working exceptions.");
        add(spec, "--locale", "pt-BR|en|es", "The language (default: pt-BR).");
        add(spec, "--today", "DATE", "The date to take as today.");
        add(spec, "--weekend", "DAYS", "The weekly days off (default: sat,sun).");
        add(spec, "--first-weekday", "DAY", "The day that starts a week (default: monday).");
        add(spec, "--fiscal-start-month", "1-12", "The fiscal year's first month (default: 1).");
        add(spec, "--fiscal-year-name", "span|start|end", "Name it 2024-2025 (default), 2024 or 2025.");
        add(spec, "--week-pattern", "4-4-5|4-5-4|5-4-4", "Add a retail year of whole weeks.");
        add(spec, "--retail-year-end", "nearest|last", "The week that ends a retail year (default: nearest).");
        add(spec, "--closing-start-day", "1-31", "Add a closing month that starts on this day.");
        add(
                spec,
                "--columns",
                "GROUPS",
                "More columns: key, boundaries, periods, offsets, fiscal, retail, closing, business, holidays, or all.");
        return spec;
    }

    private static void add(CommandSpec spec, String name, String label, String description) {
        if (spec.name().equals("calendar") || FOR_HOLIDAYS.contains(name)) {
            // The order lists it before the annotated options.
            spec.addOption(OptionSpec.builder(name)
                    .paramLabel(label)
                    .description(description)
                    .type(String.class)
                    .order(-2)
                    .build());
        }
    }

    static CalendarSection section(Subcommand command) {
        CalendarSection.Builder builder =
                new CalendarSection.Builder(command.invocation().resolve(""), "");
        for (OptionSpec option : command.spec().options()) {
            String key = option.longestName().substring(2).replace('-', '_');
            if (CalendarSection.KEYS.contains(key) && option.getValue() instanceof String text) {
                try {
                    builder.set(key, text);
                } catch (LagoaException e) {
                    throw command.usageError("USAGE.CALENDAR_OPTION", option.longestName(), e.detail());
                }
            }
        }
        try {
            return builder.build();
        } catch (LagoaException e) {
            throw command.usageError("USAGE.CALENDAR", e.detail());
        }
    }

    static LocalDate today(Subcommand command) {
        String given = command.spec().findOption("--today").getValue();
        Invocation invocation = command.invocation();
        try {
            return given != null
                    ? CalendarSection.Builder.date(given)
                    : LocalDate.ofInstant(invocation.now(), invocation.zone());
        } catch (LagoaException e) {
            throw command.usageError("USAGE.CALENDAR_OPTION", "--today", e.detail());
        }
    }
}
