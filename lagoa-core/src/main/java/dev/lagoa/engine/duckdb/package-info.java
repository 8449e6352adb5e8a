/** The embedded DuckDB database and how Spark's types and values are written for it. */
@NullMarked
package dev.lagoa.engine.duckdb;

import org.jspecify.annotations.NullMarked;
