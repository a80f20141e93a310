/** Runs checks against a target: surveys it, plans the cases and their launches, and has each case judged. */
@NullMarked
package dev.sandboxtestkit.engine.run;

import org.jspecify.annotations.NullMarked;
