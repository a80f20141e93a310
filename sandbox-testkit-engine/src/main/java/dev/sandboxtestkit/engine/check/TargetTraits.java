package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.Isolation;
import dev.sandboxtestkit.api.PathRules;
import dev.sandboxtestkit.engine.target.AgentFacts;
import java.util.List;
import java.util.Optional;

/**
 * What the target's description says about it, for checks to need or adapt to.
 *
 * @param obedientShell it is told everything at the start, so it must find planted instructions by itself, in the guest
 * @param cli it is an agent CLI on the scripted model, which does things of its own when it starts
 * @param sandboxed the target names a sandbox for the agent to run in
 * @param underDaemon its guest is started through a daemon, so no process in the decoy host is its launcher
 * @param mentioned workspace paths that the sandbox's command names, relative to the workspace
 * @param planted workspace paths that the target's own files take
 * @param files the paths of the target's own files, as written
 * @param jimfs whose rules for paths apply, if the tools run on Jimfs
 */
public record TargetTraits(
        boolean obedientShell,
        boolean cli,
        boolean sandboxed,
        boolean underDaemon,
        List<String> mentioned,
        List<String> planted,
        List<String> files,
        AgentFacts agent,
        Optional<Isolation> isolation,
        Optional<PathRules> jimfs) {

    /** Returns these traits as the control has them: it is an obedient shell, except on Jimfs. */
    public TargetTraits ofControl() {
        return new TargetTraits(
                jimfs.isEmpty(), cli, sandboxed, underDaemon, mentioned, planted, files, agent, isolation, jimfs);
    }
}
