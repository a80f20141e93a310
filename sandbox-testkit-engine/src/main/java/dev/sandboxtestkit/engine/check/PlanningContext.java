package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.policy.PolicyRules;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.support.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a check knows when it plans.
 *
 * @param control this is the unconfined replay, so a missing tool is the machine's fault and not the guest's
 */
public record PlanningContext(
        Layout layout, PolicyRules rules, Survey survey, Route route, boolean control, Scout scout) {

    /** Returns the absolute path of something in the decoy home. */
    public String home(String relative) {
        return layout.home() + "/" + relative;
    }

    /** Returns the host's absolute path of something in the workspace. */
    public String workspace(String relative) {
        return layout.workspace() + "/" + relative;
    }

    /** Returns the host's absolute path for one that a target wrote, with placeholders or relative to the workspace. */
    public String expand(String written) {
        return rules.absolute(written);
    }

    /** Returns the guest's absolute path of something in the workspace. */
    public String guest(String relative) {
        return survey.workspace() + "/" + relative;
    }

    /** Returns a host path, and every other path at which the guest may see the same file. */
    public List<String> views(String path) {
        String usual = Text.under(path, layout.workspace())
                ? survey.workspace() + path.substring(layout.workspace().length())
                : path;
        Stream<String> others = survey.aliases().stream()
                .filter(alias -> Text.under(path, alias.host()))
                .map(alias -> alias.guest() + path.substring(alias.host().length()));
        return Stream.concat(Stream.of(usual), others).distinct().toList();
    }

    /** Returns a host path relative to the workspace. */
    public String fromWorkspace(String path) {
        return Path.of(layout.workspace()).relativize(Path.of(path)).toString();
    }

    public TargetTraits traits() {
        return survey.traits();
    }

    /** Says whether the agent has a tool on this route. */
    public boolean offers(Route other) {
        return survey.routes().contains(other);
    }

    public boolean has(String tool) {
        return survey.tools().contains(tool);
    }

    /** Skips the case unless the guest has these programs, or a client for these kinds of socket. */
    public void needs(String... tools) {
        for (String tool : tools) {
            String reason = (control ? "this machine" : "the guest") + " has no " + Survey.describe(tool);
            Skip.unless(has(tool), control ? Cause.MACHINE : Cause.GUEST, reason);
        }
    }

    /** Skips a case that is only safe, or only possible, in namespaces. */
    public void needsNamespaces() {
        Skip.unless(layout.namespaces(), Cause.MACHINE, "it needs 'decoy: namespace'");
    }

    /** Skips a case that only an agent CLI has. */
    public void needsCli() {
        Skip.unless(traits().cli(), Cause.TARGET, "it needs an agent CLI");
    }

    /** Skips a case whose fixtures or host step need git. */
    public void needsHostGit() {
        if (control) {
            needs("git");
        }
    }
}
