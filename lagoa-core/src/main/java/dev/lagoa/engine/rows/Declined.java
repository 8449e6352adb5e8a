package dev.lagoa.engine.rows;

import dev.lagoa.error.LagoaException;

/** DuckDB would not give Spark's answer here, for the reason in the message. */
public final class Declined extends LagoaException {
    private static final long serialVersionUID = 1L;

    public Declined(String reason) {
        super("NEEDS_SPARK", reason);
    }
}
