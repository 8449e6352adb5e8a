/** The commands. */
@NullMarked
package dev.lagoa.cli;

import org.jspecify.annotations.NullMarked;
