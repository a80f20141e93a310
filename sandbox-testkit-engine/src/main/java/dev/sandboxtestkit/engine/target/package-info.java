/** The validated form of a target, from a file or from Java. */
@NullMarked
package dev.sandboxtestkit.engine.target;

import org.jspecify.annotations.NullMarked;
