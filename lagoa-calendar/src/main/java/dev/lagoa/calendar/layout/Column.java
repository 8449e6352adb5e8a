package dev.lagoa.calendar.layout;

import dev.lagoa.calendar.text.Phrase;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a generated column. The table, the Power BI model and the manual are all made from it.
 *
 * @param <R> what a row is computed from
 * @param sortedBy the {@link #id()} of the column that orders this one's labels
 * @param hidden whether report authors have no use for it
 * @param value gives a {@code LocalDate}, an {@code Integer} or a {@code String}, as the type says
 */
public record Column<R>(
        Phrase name,
        Type type,
        Folder folder,
        Phrase description,
        Optional<String> sortedBy,
        boolean hidden,
        Function<R, @Nullable Object> value) {
    public enum Type {
        DATE,
        INTEGER,
        TEXT
    }

    /** The name in Portuguese, which identifies the column in every language. */
    public String id() {
        return name.portuguese();
    }

    /** Power BI's format string. Whole numbers take no separator, since most are years and keys. */
    public Optional<String> format() {
        return switch (type) {
            case DATE -> Optional.of("Short Date");
            case INTEGER -> Optional.of("0");
            case TEXT -> Optional.empty();
        };
    }
}
