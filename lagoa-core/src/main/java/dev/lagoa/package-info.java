/**
 * Lagoa for Java programs: start at {@link dev.lagoa.Lagoa}. The packages below this one, but for
 * {@code dev.lagoa.calendar} and {@link dev.lagoa.error.LagoaException}, may change in any release.
 */
@NullMarked
package dev.lagoa;

import org.jspecify.annotations.NullMarked;
