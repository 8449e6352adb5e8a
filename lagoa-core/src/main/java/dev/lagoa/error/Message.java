package dev.lagoa.error;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the catalogue, {@code messages.properties}, with its arguments.
 *
 * @param code a condition, then a dot and a name if the condition has several messages
 * @param arguments numbers, texts and other messages
 */
public record Message(String code, List<Serializable> arguments) implements Serializable {
    private static final String VERBATIM = "";

    public static Message of(String code, @Nullable Object... arguments) {
        return new Message(code, Arrays.stream(arguments).map(Message::argument).toList());
    }

    /** Text that the catalogue does not hold, such as Spark's own. */
    public static Message verbatim(@Nullable String text) {
        return of(VERBATIM, text);
    }

    /** The stable name for scripts, such as {@code INVALID_SETTING}. */
    public String condition() {
        return StringUtils.substringBefore(code, '.');
    }

    public String text(SettingStyle style) {
        String template = code.equals(VERBATIM)
                ? "%s"
                : style.apply(
                        ResourceBundle.getBundle("dev.lagoa.error.messages").getString(code));
        Object[] values = arguments.stream()
                .map(argument -> argument instanceof Message inner ? inner.text(style) : argument)
                .toArray();
        return Secrets.hide(String.format(Locale.ROOT, template, values));
    }

    @Override
    public String toString() {
        return text(SettingStyle.YAML);
    }

    /** A failure may travel from an executor to the driver, so it holds plain values only. */
    private static Serializable argument(@Nullable Object value) {
        return value instanceof Number || value instanceof Message ? (Serializable) value : String.valueOf(value);
    }
}
