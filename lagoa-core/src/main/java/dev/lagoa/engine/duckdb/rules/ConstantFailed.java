package dev.lagoa.engine.duckdb.rules;

/** A constant in the query cannot be computed. Whether that fails the query is for Spark's optimizer to say. */
public final class ConstantFailed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ConstantFailed(Exception cause) {
        super(cause);
    }
}
