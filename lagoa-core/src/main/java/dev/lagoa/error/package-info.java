/** Failures that a user can act on. */
@NullMarked
package dev.lagoa.error;

import org.jspecify.annotations.NullMarked;
