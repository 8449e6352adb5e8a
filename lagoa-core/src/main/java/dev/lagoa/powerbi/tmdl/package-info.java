/** Writes a semantic model as a Power BI project, and merges it with the edits made there. */
@NullMarked
package dev.lagoa.powerbi.tmdl;

import org.jspecify.annotations.NullMarked;
