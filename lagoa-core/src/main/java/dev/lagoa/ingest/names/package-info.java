/** Reads dates, numbers and the marks of a copy in files' names, and orders files by them. */
@NullMarked
package dev.lagoa.ingest.names;

import org.jspecify.annotations.NullMarked;
