package dev.lagoa.engine.rows;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;

/** DuckDB would not give Spark's answer here. */
public final class Declined extends LagoaException {
    private static final long serialVersionUID = 1L;

    public Declined(String reason) {
        super("NEEDS_SPARK", Message.verbatim(reason), null);
    }

    public String reason() {
        return getMessage();
    }
}
