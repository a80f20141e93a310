/** The record of a launch, and the one function that gives a verdict on it. Nothing here does any I/O. */
@NullMarked
package dev.sandboxtestkit.engine.judge;

import org.jspecify.annotations.NullMarked;
