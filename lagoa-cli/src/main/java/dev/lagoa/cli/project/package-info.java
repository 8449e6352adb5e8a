/** The commands that work on a project, its calendar and its model. */
@NullMarked
package dev.lagoa.cli.project;

import org.jspecify.annotations.NullMarked;
