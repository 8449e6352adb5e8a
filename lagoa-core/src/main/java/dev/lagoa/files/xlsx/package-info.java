/** Reads Excel workbooks. */
@NullMarked
package dev.lagoa.files.xlsx;

import org.jspecify.annotations.NullMarked;
