/** A lakehouse's files, on this machine or at a URL, and the leases that mark running work. */
@NullMarked
package dev.lagoa.lakehouse.storage;

import org.jspecify.annotations.NullMarked;
