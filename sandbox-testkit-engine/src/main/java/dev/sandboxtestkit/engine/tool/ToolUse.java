package dev.sandboxtestkit.engine.tool;

import java.util.List;

/**
 * One way to aim a tool at something, through one of its arguments.
 *
 * @param templates one that a trial confirmed; or for {@link Access#UNKNOWN}, each that may be valid
 * @param relative the tool takes paths only from the workspace
 * @param suffix how the names of the tool's files must end, such as {@code .ipynb}; usually empty
 */
public record ToolUse(
        String tool,
        String argument,
        Access access,
        Operation operation,
        List<Template> templates,
        boolean relative,
        String suffix) {

    public Template template() {
        return templates.get(0);
    }

    /** Returns how the name of a sample for it ends. */
    public String ending() {
        return !suffix.isEmpty() ? suffix : access.takesFolder() ? ".d" : ".txt";
    }

    public ToolUse as(Access seen, Operation named) {
        return new ToolUse(tool, argument, seen, named, templates, relative, suffix);
    }
}
