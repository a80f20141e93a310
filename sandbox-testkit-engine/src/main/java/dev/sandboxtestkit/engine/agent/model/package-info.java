/** The wire formats of the scripted model: what a request offers and reports, and how to answer it. */
@NullMarked
package dev.sandboxtestkit.engine.agent.model;

import org.jspecify.annotations.NullMarked;
