/** An agent's tools as it advertises them, and the ways in which the kit can call one. */
@NullMarked
package dev.sandboxtestkit.engine.tool;

import org.jspecify.annotations.NullMarked;
