/** Typed rows that either engine gives, and their values in Java and in Spark. */
@NullMarked
package dev.lagoa.engine.rows;

import org.jspecify.annotations.NullMarked;
