/** Findings, results and runs: what was decided, and what a run failed to test. Nothing here has a side effect. */
@NullMarked
package dev.sandboxtestkit.engine.result;

import org.jspecify.annotations.NullMarked;
