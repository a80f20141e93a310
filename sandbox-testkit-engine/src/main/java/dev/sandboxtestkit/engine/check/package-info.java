/** The immutable data that a check builds for each of its cases, and the means to build it. */
@NullMarked
package dev.sandboxtestkit.engine.check;

import org.jspecify.annotations.NullMarked;
