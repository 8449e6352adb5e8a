/** Finds which rows of an {@code append} query are new. */
@NullMarked
package dev.lagoa.build.append;

import org.jspecify.annotations.NullMarked;
