package dev.lagoa.powerbi;

import dev.lagoa.error.LagoaException;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;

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

    /** A failure of this measure. The message takes the measure's name before the other arguments. */
    public LagoaException error(String code, Object... arguments) {
        return LagoaException.of(code, ArrayUtils.insert(0, arguments, name)).at(origin);
    }

    Measure withFormat(String text) {
        return new Measure(name, dax, Optional.of(text), folder, description, origin);
    }
}
