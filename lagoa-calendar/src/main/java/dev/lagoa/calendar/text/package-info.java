/** The calendar's languages, the matching of typed names, and its error messages. */
@NullMarked
package dev.lagoa.calendar.text;

import org.jspecify.annotations.NullMarked;
