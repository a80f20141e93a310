/** One launch: starts the target or the control, performs the actions, and records what the witnesses saw. */
@NullMarked
package dev.sandboxtestkit.engine.launch;

import org.jspecify.annotations.NullMarked;
