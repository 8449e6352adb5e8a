/** Takes the Parquet files of one write from their making to their commit. */
@NullMarked
package dev.lagoa.lakehouse.staging;

import org.jspecify.annotations.NullMarked;
