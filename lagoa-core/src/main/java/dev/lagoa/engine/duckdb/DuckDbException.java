package dev.lagoa.engine.duckdb;

import dev.lagoa.error.LagoaException;
import java.sql.SQLException;

/** DuckDB failed; the message is DuckDB's own. */
public final class DuckDbException extends LagoaException {
    private static final long serialVersionUID = 1L;

    DuckDbException(SQLException cause) {
        super("DUCKDB_ERROR", String.valueOf(cause.getMessage()), cause);
    }
}
