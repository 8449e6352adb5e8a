/** Optimizes, restores and vacuums tables. */
@NullMarked
package dev.lagoa.lakehouse.upkeep;

import org.jspecify.annotations.NullMarked;
