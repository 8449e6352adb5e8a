/** Turns files into typed rows, with one reader that feeds both DuckDB and Spark. */
@NullMarked
package dev.lagoa.files.scan;

import org.jspecify.annotations.NullMarked;
