/** The commands that load, query and maintain the tables of a lakehouse. */
@NullMarked
package dev.lagoa.cli.lakehouse;

import org.jspecify.annotations.NullMarked;
