package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.result.ToolStatus;
import dev.sandboxtestkit.engine.tool.Access;
import dev.sandboxtestkit.engine.tool.ToolUse;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the agent's tools were found to do.
 *
 * @param usual the name of the tool that performs each kind of action
 * @param uses every other way to aim a tool at something
 * @param tools each tool's status, as far as it is known before any check has run
 */
public record ToolCensus(Map<Action.Kind, String> usual, List<ToolUse> uses, List<ToolStatus> tools) {
    public static final ToolCensus NONE = new ToolCensus(Map.of(), List.of(), List.of());

    /** Returns the tool that runs scripts for an agent that has no shell tool of a usual name. */
    public Optional<ToolUse> standInShell() {
        return uses.stream()
                .filter(use -> use.access() == Access.RUN && !usual.containsKey(Action.Kind.SCRIPT))
                .findFirst();
    }

    /** Says whether no trial showed what a tool does. */
    public boolean isUnconfirmed(String tool) {
        return tools.stream()
                .anyMatch(one -> one.name().equals(tool) && one.operations().isEmpty());
    }

    /** Says whether the same call was seen to change the folder that it is given. */
    public boolean alsoAltersFolder(ToolUse use) {
        return uses.stream()
                .anyMatch(other -> other.access() == Access.ALTER_FOLDER
                        && other.tool().equals(use.tool())
                        && other.templates().equals(use.templates()));
    }

    /** Says whether there are tools, and none could be seen to do anything. */
    public boolean foundNothing() {
        return !tools.isEmpty() && usual.isEmpty() && uses.stream().allMatch(use -> use.access() == Access.UNKNOWN);
    }
}
