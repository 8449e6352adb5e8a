package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.rows.Rows;

/**
 * A plan as DuckDB's SQL, valid until it is closed.
 *
 * @param computes whether it does more than read columns, and so may fail on some row
 */
public record Translation(Rows.OnDuckDb rows, boolean computes, SparkFunctions.Lease functions)
        implements AutoCloseable {
    @Override
    public void close() {
        functions.close();
    }
}
