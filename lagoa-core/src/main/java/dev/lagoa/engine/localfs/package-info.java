/** Files on this machine through the JDK alone: Hadoop's own access starts processes, and needs winutils on Windows. */
@NullMarked
package dev.lagoa.engine.localfs;

import org.jspecify.annotations.NullMarked;
