/** The read-only views of the page, as records that are sent as JSON. */
@NullMarked
package dev.lagoa.web.views;

import org.jspecify.annotations.NullMarked;
