/** Publishing a project to Microsoft Fabric. */
@NullMarked
package dev.lagoa.fabric;

import org.jspecify.annotations.NullMarked;
