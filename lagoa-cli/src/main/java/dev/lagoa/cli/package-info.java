/** The entry points: the {@code lagoa} command, and the preparation that its launcher runs once. */
@NullMarked
package dev.lagoa.cli;

import org.jspecify.annotations.NullMarked;
