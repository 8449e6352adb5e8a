/** Writes rows to CSV, JSON, Excel and Parquet files. */
@NullMarked
package dev.lagoa.export;

import org.jspecify.annotations.NullMarked;
