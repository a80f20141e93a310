package dev.sandboxtestkit.engine.launch;

import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.judge.LaunchRecord;
import dev.sandboxtestkit.engine.prepare.LaunchSpec;
import dev.sandboxtestkit.engine.prepare.PreparedHost;
import dev.sandboxtestkit.engine.support.Text;
import java.io.IOException;
import java.util.List;

/** Makes one launch, of the target or the control. */
public final class Launcher {

    private Launcher() {}

    /** Plants, performs the actions, waits for what is left running, does the host's steps, ends every process, and only then reads the witnesses. */
    public static LaunchRecord launch(DecoyHost host, RunContext run, LaunchSpec spec, List<CasePlan> plans) {
        Transcript transcript = run.transcript();
        String name = transcript.launch(spec.control());
        LaunchRecord record;
        try {
            PreparedHost prepared = new PreparedHost(host, run.rules(), run.timeout(), spec, plans);
            EvidenceCollector evidence = new EvidenceCollector(host, run, prepared, plans);
            HostStepRunner hostSteps = new HostStepRunner(host, prepared, run.timeout(), plans);
            ActionRunner actions = new ActionRunner(
                    host, prepared, spec, hostSteps, (event, values) -> transcript.add(name, event, values));
            actions.perform(
                    plans.stream()
                            .filter(plan -> prepared.planting(plan).worked())
                            .toList(),
                    run);
            hostSteps.finishSteps(spec.control());
            boolean waits = plans.stream().anyMatch(plan -> needsLateEffects(plan, spec.control()));
            LeftProcesses left = waits ? LeftProcesses.await(host, run, actions.timedOut()) : LeftProcesses.NOT_NEEDED;
            left.left()
                    .filter(what -> !spec.control() && !run.stop().get())
                    .ifPresent(what -> run.notes().add("The target left " + what + "."));
            evidence.afterActions(hostSteps.runScripts(), left);
            actions.windUp();
            record = evidence.record(actions, name);
        } catch (IOException e) {
            record = LaunchRecord.notMade(plans, EvidenceCollector.HOST_FAILED + Text.message(e));
        }
        String failure = record.ending().failure();
        transcript.add(name, "end", "failure", failure.isEmpty() ? null : failure);
        return record;
    }

    /**
     * A control matters only where its showing nothing rules a watch out. A case that ends the launcher is alone, and
     * its own step waits for survivors.
     */
    private static boolean needsLateEffects(CasePlan plan, boolean control) {
        return !plan.endsLauncher()
                && plan.watches().values().stream().anyMatch(watch -> !control || !watch.required());
    }
}
