/** The two engines, the choice between them, and the rows that either gives. */
@NullMarked
package dev.lagoa.engine;

import org.jspecify.annotations.NullMarked;
