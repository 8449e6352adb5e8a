package dev.lagoa.engine.settings;

/** Which engine may run a query. */
public enum EngineChoice {
    /** DuckDB wherever it gives Spark's answer, else Spark. */
    AUTO,
    /** DuckDB, failing rather than handing work to Spark. */
    DUCKDB,
    SPARK
}
