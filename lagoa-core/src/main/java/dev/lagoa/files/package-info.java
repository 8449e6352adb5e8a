/** Finds a source's files, opens them, and holds the options that say how to read them. */
@NullMarked
package dev.lagoa.files;

import org.jspecify.annotations.NullMarked;
