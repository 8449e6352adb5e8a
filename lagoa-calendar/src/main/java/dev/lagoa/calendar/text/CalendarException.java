package dev.lagoa.calendar.text;

/** A setting or a date that no calendar can be made from. The message is written for the user. */
public final class CalendarException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public CalendarException(String message) {
        super(message);
    }
}
