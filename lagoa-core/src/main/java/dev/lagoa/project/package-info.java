/** A folder with {@code lagoa.yaml}: its settings, its table graph and its build. */
@NullMarked
package dev.lagoa.project;

import org.jspecify.annotations.NullMarked;
