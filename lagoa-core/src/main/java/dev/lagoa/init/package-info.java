/** Proposes a new project from a folder of files. */
@NullMarked
package dev.lagoa.init;

import org.jspecify.annotations.NullMarked;
