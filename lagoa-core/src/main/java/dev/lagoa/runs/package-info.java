/** Runs builds one at a time, by hand or on a schedule, and keeps a record of each. */
@NullMarked
package dev.lagoa.runs;

import org.jspecify.annotations.NullMarked;
