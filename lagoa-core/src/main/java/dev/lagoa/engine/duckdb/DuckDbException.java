package dev.lagoa.engine.duckdb;

import dev.lagoa.error.LagoaException;
import java.sql.SQLException;

/** DuckDB failed; the message is DuckDB's own. */
public final class DuckDbException extends LagoaException {
    private static final long serialVersionUID = 1L;
    private static final String INTERRUPTED = "INTERRUPT Error";

    DuckDbException(SQLException cause) {
        super(condition(String.valueOf(cause.getMessage())), String.valueOf(cause.getMessage()), cause);
    }

    /** Whether the user or the disk stopped the query, so that no other engine should try it. */
    public boolean isFinal() {
        return !condition().equals("DUCKDB_ERROR");
    }

    private static String condition(String message) {
        if (message.startsWith(INTERRUPTED)) {
            return "CANCELLED";
        }
        return message.startsWith("IO Error") ? "IO_ERROR" : "DUCKDB_ERROR";
    }
}
