/** The processes that run in a decoy host. */
@NullMarked
package dev.sandboxtestkit.engine.decoy.process;

import org.jspecify.annotations.NullMarked;
