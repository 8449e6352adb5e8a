/** What a table's Delta log says: its versions, columns, data files and provenance. */
@NullMarked
package dev.lagoa.lakehouse.log;

import org.jspecify.annotations.NullMarked;
