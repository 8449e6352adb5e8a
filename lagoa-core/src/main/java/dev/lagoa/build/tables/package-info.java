/** Builds one table: decides whether it is fresh, stages its rows and checks them. */
@NullMarked
package dev.lagoa.build.tables;

import org.jspecify.annotations.NullMarked;
