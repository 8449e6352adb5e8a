/** Assembles the Power BI model from the tables, and checks it against their rows. */
@NullMarked
package dev.lagoa.build.model;

import org.jspecify.annotations.NullMarked;
