/** Settles the columns and types of one table from the surveys of its files. */
@NullMarked
package dev.lagoa.files.schema;

import org.jspecify.annotations.NullMarked;
