/** Resolves a project's SQL, and runs its data checks. */
@NullMarked
package dev.lagoa.build.queries;

import org.jspecify.annotations.NullMarked;
