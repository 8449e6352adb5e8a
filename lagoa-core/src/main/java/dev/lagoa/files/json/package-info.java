/** Reads JSON and JSON Lines. */
@NullMarked
package dev.lagoa.files.json;

import org.jspecify.annotations.NullMarked;
