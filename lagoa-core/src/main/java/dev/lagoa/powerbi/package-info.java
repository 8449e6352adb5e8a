/** A Power BI semantic model as values, and the checks on it that need no data. */
@NullMarked
package dev.lagoa.powerbi;

import org.jspecify.annotations.NullMarked;
