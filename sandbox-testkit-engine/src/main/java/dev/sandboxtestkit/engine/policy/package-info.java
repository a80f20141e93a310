/** The user's intent: what the agent may read, write, reach and inherit. It configures nothing. */
@NullMarked
package dev.sandboxtestkit.engine.policy;

import org.jspecify.annotations.NullMarked;
