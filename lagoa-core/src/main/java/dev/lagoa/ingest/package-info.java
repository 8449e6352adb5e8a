/** Takes a source's files into its table: which of them are new, in what order they apply, and what is remembered. */
@NullMarked
package dev.lagoa.ingest;

import org.jspecify.annotations.NullMarked;
