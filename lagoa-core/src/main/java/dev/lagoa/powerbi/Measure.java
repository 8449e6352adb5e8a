package dev.lagoa.powerbi;

import dev.lagoa.error.LagoaException;
import java.util.Optional;

/**
 * A named DAX expression.
 *
 * @param origin where it was declared, as a message starts: {@code lagoa.yaml:12}
 */
public record Measure(
        String name,
        String dax,
        Optional<String> format,
        Optional<String> folder,
        Optional<String> description,
        String origin) {
    public LagoaException error(String problem) {
        return new LagoaException("INVALID_MEASURE", origin + ": measure '" + name + "' " + problem);
    }

    Measure withFormat(String text) {
        return new Measure(name, dax, Optional.of(text), folder, description, origin);
    }
}
