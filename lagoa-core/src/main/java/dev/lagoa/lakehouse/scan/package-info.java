/** Finds tables and reads their rows, with either engine. */
@NullMarked
package dev.lagoa.lakehouse.scan;

import org.jspecify.annotations.NullMarked;
