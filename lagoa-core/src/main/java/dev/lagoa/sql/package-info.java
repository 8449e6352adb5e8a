/** Spark SQL statements over a lakehouse. */
@NullMarked
package dev.lagoa.sql;

import org.jspecify.annotations.NullMarked;
