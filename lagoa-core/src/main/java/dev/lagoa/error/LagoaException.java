package dev.lagoa.error;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A failure whose message says what failed, where, and what to do. It is shown with no stack trace. */
public class LagoaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String condition;

    public LagoaException(String condition, String message) {
        this(condition, message, null);
    }

    public LagoaException(String condition, String message, @Nullable Throwable cause) {
        super(Secrets.hide(message), cause);
        this.condition = condition;
    }

    /** A stable name for scripts, in the manner of Spark's error conditions, such as {@code DIVIDE_BY_ZERO}. */
    public String condition() {
        return condition;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    /** The same failure, with the place where it arose in front. */
    public LagoaException at(String place) {
        return new LagoaException(condition, place + ": " + getMessage(), this);
    }
}
