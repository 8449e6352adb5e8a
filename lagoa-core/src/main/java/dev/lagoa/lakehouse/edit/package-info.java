/** Changes to some of a table's rows, which leave its other files alone. */
@NullMarked
package dev.lagoa.lakehouse.edit;

import org.jspecify.annotations.NullMarked;
