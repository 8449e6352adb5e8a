/** Small helpers that know nothing of tables or files of data. */
@NullMarked
package dev.lagoa.util;

import org.jspecify.annotations.NullMarked;
