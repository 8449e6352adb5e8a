/** What a project declares, as values. */
@NullMarked
package dev.lagoa.project;

import org.jspecify.annotations.NullMarked;
