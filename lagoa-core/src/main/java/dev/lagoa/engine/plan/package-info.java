/** What Lagoa reads from SQL text and from Spark's plans: tables, lineage, clocks and limits. */
@NullMarked
package dev.lagoa.engine.plan;

import org.jspecify.annotations.NullMarked;
