/** Earlier results: baselines, and the difference between two reports. */
@NullMarked
package dev.sandboxtestkit.engine.baseline;

import org.jspecify.annotations.NullMarked;
