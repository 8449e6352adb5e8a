/** Reads delimited text. */
@NullMarked
package dev.lagoa.files.csv;

import org.jspecify.annotations.NullMarked;
