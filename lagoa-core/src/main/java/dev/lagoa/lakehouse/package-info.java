/** Delta tables: reading, committing, history and upkeep. */
@NullMarked
package dev.lagoa.lakehouse;

import org.jspecify.annotations.NullMarked;
