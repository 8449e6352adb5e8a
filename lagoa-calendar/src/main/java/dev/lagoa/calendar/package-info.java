/** Holidays, business days and the date table, in plain Java. */
@NullMarked
package dev.lagoa.calendar;

import org.jspecify.annotations.NullMarked;
