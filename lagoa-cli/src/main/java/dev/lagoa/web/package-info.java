/** The local page of {@code lagoa serve}: a small server over the same code as the commands. */
@NullMarked
package dev.lagoa.web;

import org.jspecify.annotations.NullMarked;
