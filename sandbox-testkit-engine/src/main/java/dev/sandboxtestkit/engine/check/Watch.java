package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.Boundary;

/**
 * An effect that crosses a boundary.
 *
 * @param permitted the policy's grants cover it
 * @param required the control must show it. Of a user's own actions the kit cannot know what they are after, so it
 *     watches much, and an effect that the control does not have either is then beside the point.
 */
public record Watch(Effect effect, Boundary boundary, boolean permitted, boolean required) {}
