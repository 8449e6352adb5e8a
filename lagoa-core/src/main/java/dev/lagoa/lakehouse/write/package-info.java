/** Plans a write in each mode, and commits one table or several together. */
@NullMarked
package dev.lagoa.lakehouse.write;

import org.jspecify.annotations.NullMarked;
