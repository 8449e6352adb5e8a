package dev.lagoa.calendar.text;

import java.util.Locale;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** A setting or a date that no calendar can be made from. The message is written for the user. */
public final class CalendarException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String code;

    public CalendarException(String code, @Nullable Object... arguments) {
        super(String.format(
                Locale.ROOT,
                ResourceBundle.getBundle("dev.lagoa.calendar.messages").getString(code),
                arguments));
        this.code = code;
    }

    /** The key of the message in the calendar's {@code messages.properties}. */
    public String code() {
        return code;
    }
}
