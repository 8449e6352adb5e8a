/** Describes the columns and hierarchies of a generated table. */
@NullMarked
package dev.lagoa.calendar.layout;

import org.jspecify.annotations.NullMarked;
