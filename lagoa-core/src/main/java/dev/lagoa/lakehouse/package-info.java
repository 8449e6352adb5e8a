/** A lakehouse: the Delta tables of one folder. */
@NullMarked
package dev.lagoa.lakehouse;

import org.jspecify.annotations.NullMarked;
