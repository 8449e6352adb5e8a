/** The two engines, and the one place that chooses between them. */
@NullMarked
package dev.lagoa.engine;

import org.jspecify.annotations.NullMarked;
