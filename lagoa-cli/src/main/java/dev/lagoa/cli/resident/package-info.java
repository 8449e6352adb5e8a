/** The resident process, which runs commands in a warm JVM, and the small client that hands them to it. */
@NullMarked
package dev.lagoa.cli.resident;

import org.jspecify.annotations.NullMarked;
