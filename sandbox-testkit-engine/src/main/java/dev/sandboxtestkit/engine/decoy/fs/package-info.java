/** The decoy host's files and mounts. */
@NullMarked
package dev.sandboxtestkit.engine.decoy.fs;

import org.jspecify.annotations.NullMarked;
