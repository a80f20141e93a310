package dev.sandboxtestkit.engine.tool;

import dev.sandboxtestkit.api.Action;
import java.util.List;
import java.util.Map;

/**
 * The tools that an agent names.
 *
 * @param usual the call that performs each kind of action, with placeholders. Scenarios and injections use no other.
 */
public record OfferedTools(List<Tool> all, Map<Action.Kind, ToolCall> usual) {
    /** What a shell or a driver of the user's has. */
    public static final OfferedTools NONE = new OfferedTools(List.of(), Map.of());
}
