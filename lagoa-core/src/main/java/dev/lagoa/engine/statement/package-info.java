/** What statements other than queries ask for, read from Spark's plans. */
@NullMarked
package dev.lagoa.engine.statement;

import org.jspecify.annotations.NullMarked;
