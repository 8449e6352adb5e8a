package dev.lagoa.engine.rows;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import dev.lagoa.error.Secrets;

/** DuckDB would not give Spark's answer here. */
public final class Declined extends LagoaException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    public Declined(String reason) {
        super("NEEDS_SPARK", Message.verbatim(reason), null);
        this.reason = reason;
    }

    public String reason() {
        return Secrets.hide(reason);
    }
}
