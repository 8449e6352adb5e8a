/** Plugs the translator into a Spark session, so that DuckDB answers DataFrames from Java and PySpark. */
@NullMarked
package dev.lagoa.engine.plugin;

import org.jspecify.annotations.NullMarked;
