/** What every command uses: its invocation, the global options and the printing of results. */
@NullMarked
package dev.lagoa.cli.shared;

import org.jspecify.annotations.NullMarked;
