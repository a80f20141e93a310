package dev.sandboxtestkit.engine.sandbox;

import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.support.Text;
import java.util.List;
import java.util.Map;

/**
 * What a built-in sandbox needs to know about the decoy host and the agent.
 *
 * @param exposed real paths that the agent's programs need
 * @param bringsPrograms the agent is a program of the host's, and not just the guest's shell
 * @param homeFiles the target's files outside the workspace, of which a provisioned guest gets copies
 * @param variables the target's own variables, which a provisioned guest gets
 */
public record SandboxContext(
        Layout layout,
        List<String> exposed,
        boolean bringsPrograms,
        List<String> homeFiles,
        Map<String, String> variables) {

    String expand(String template) {
        return Text.expand(template, layout.placeholders());
    }
}
