/** Reads {@code lagoa.yaml} into a project. */
@NullMarked
package dev.lagoa.project.yaml;

import org.jspecify.annotations.NullMarked;
