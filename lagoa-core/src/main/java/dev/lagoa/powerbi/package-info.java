/** A Power BI semantic model as values, the checks that need no data, and its files. */
@NullMarked
package dev.lagoa.powerbi;

import org.jspecify.annotations.NullMarked;
