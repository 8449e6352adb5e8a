package dev.lagoa.cli.project;

import dev.lagoa.cli.shared.Subcommand;
import dev.lagoa.error.LagoaException;
import dev.lagoa.project.CalendarSection;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The options that {@code calendar} and {@code holidays} share, and the reading of all that are calendar settings. */
final class CalendarOptions {

    @Option(
            names = "--holidays",
            paramLabel = "PLACE",
            description = "Whose holidays: BR (default), BR-SP, \"BR-SP/São Paulo\", US-CA, none.")
    @Nullable
    String holidays;

    @Option(
            names = "--observe",
            paramLabel = "public|bank|customary",
            description = "Which of them are days off (default: bank).")
    @Nullable
    String observe;

    @Option(names = "--holidays-file", paramLabel = "FILE", description = "Your own days off and working exceptions.")
    @Nullable
    String holidaysFile;

    @Option(names = "--locale", paramLabel = "pt-BR|en|es", description = "The language (default: pt-BR).")
    @Nullable
    String locale;

    @Option(names = "--today", paramLabel = "DATE", description = "The date to take as today.")
    private @Nullable String today;

    /** Reads every option that is named after a key of the {@code calendar} section. */
    CalendarSection section(Subcommand command, CommandSpec spec) {
        CalendarSection.Builder builder =
                new CalendarSection.Builder(command.invocation().resolve(""), "");
        for (OptionSpec option : spec.options()) {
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

    LocalDate today(Subcommand command) {
        try {
            return today == null
                    ? LocalDate.ofInstant(
                            command.invocation().now(), command.invocation().zone())
                    : CalendarSection.Builder.date(today);
        } catch (LagoaException e) {
            throw command.usageError("USAGE.TODAY", e.detail());
        }
    }
}
