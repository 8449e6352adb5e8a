/** Spark's session, analyzer, catalog and DataFrames. */
@NullMarked
package dev.lagoa.engine.spark;

import org.jspecify.annotations.NullMarked;
