/**
 * The small process that lives in the decoy host: it plants, starts, listens and looks, and never judges. It ends, and
 * takes everything with it, when its standard input closes.
 */
@NullMarked
package dev.sandboxtestkit.engine.decoy;

import org.jspecify.annotations.NullMarked;
