package dev.lagoa.cli;

import dev.lagoa.calendar.text.CalendarException;
import dev.lagoa.error.LagoaException;
import dev.lagoa.project.CalendarSection;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that {@code calendar} and {@code holidays} share, and the reading of all that are calendar settings. */
final class CalendarOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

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
    CalendarSection section() {
        CalendarSection.Builder builder = new CalendarSection.Builder(Path.of(""), "");
        for (OptionSpec option : command.options()) {
            String key = option.longestName().substring(2).replace('-', '_');
            if (CalendarSection.KEYS.contains(key) && option.getValue() instanceof String text) {
                try {
                    builder.set(key, text);
                } catch (CalendarException | LagoaException e) {
                    throw usageError(option.longestName() + ": " + e.getMessage());
                }
            }
        }
        try {
            return builder.build();
        } catch (CalendarException e) {
            throw usageError(String.valueOf(e.getMessage()));
        }
    }

    LocalDate today() {
        try {
            return today == null ? LocalDate.now(ZoneId.systemDefault()) : CalendarSection.Builder.date(today);
        } catch (CalendarException e) {
            throw usageError("--today: " + e.getMessage());
        }
    }

    private ParameterException usageError(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
