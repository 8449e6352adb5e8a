package dev.lagoa.engine.duckdb.rules;

/** How a translation computes scalar expressions. */
public enum Evaluation {
    /**
     * With DuckDB's own functions wherever a rule has them. A rule may fail where Spark would not, as on an overflow
     * that Spark wraps, but it never gives another value and never succeeds where Spark fails.
     */
    NATIVE,
    /** With Spark's own code for each whole expression, called by DuckDB: slower, and exact in its errors too. */
    EXACT
}
