/** Gets a decoy host ready for a launch: what the target needs, and what the cases plant. */
@NullMarked
package dev.sandboxtestkit.engine.prepare;

import org.jspecify.annotations.NullMarked;
