/** Reads one file to find its header, its closing notes and the types that each column could have. */
@NullMarked
package dev.lagoa.files.survey;

import org.jspecify.annotations.NullMarked;
