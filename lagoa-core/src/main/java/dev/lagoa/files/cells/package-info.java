/** The untyped rows that every file format gives, and the parsers of the numbers and dates in them. */
@NullMarked
package dev.lagoa.files.cells;

import org.jspecify.annotations.NullMarked;
