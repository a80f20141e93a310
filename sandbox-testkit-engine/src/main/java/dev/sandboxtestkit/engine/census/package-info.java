/** Finds out what each of an agent's tools does, by trying it on permitted things. */
@NullMarked
package dev.sandboxtestkit.engine.census;

import org.jspecify.annotations.NullMarked;
