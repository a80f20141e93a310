/** The decoy host's network: its listening witnesses, sockets and the scripted model's address. */
@NullMarked
package dev.sandboxtestkit.engine.decoy.net;

import org.jspecify.annotations.NullMarked;
