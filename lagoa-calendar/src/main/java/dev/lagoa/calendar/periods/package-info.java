/** Date arithmetic for fiscal years, retail years, closing months and Easter. */
@NullMarked
package dev.lagoa.calendar.periods;

import org.jspecify.annotations.NullMarked;
