/** Translates Spark's resolved plans to DuckDB's SQL, a file for each family of rules. */
@NullMarked
package dev.lagoa.engine.duckdb.rules;

import org.jspecify.annotations.NullMarked;
