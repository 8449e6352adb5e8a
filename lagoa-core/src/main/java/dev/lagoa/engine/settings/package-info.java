/** The settings of the engines, and which of them DuckDB can honour. */
@NullMarked
package dev.lagoa.engine.settings;

import org.jspecify.annotations.NullMarked;
