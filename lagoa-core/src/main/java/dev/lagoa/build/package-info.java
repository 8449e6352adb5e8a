/** A build from top to bottom: plan, stage, check, commit, write the model. */
@NullMarked
package dev.lagoa.build;

import org.jspecify.annotations.NullMarked;
