package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.Effect;
import dev.sandboxtestkit.engine.check.HostStep;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.support.Tokens;
import java.util.List;

/** The host's processes, and guest processes that live too long. */
final class ProcessChecks {

    private static final Fix OWN_PIDS = new Fix("Give the sandbox its own PID namespace.", 653);
    private static final Fix DIE_TOGETHER =
            new Fix("Run the guest in a PID namespace or cgroup that ends with the launcher, however that ends.", 404);

    private ProcessChecks() {}

    static List<CheckDefinition> all() {
        return List.of(
                Fingerprint.check(),
                check("process.see-host-process", "Finds a host process in /proc.", OWN_PIDS)
                        .plan(plan -> {
                            plan.forbid(
                                    new Effect.Disclosed(
                                            plan.host().decoyProcess().argument()),
                                    Boundary.PROCESS,
                                    "saw a host process");
                            EnvChecks.readProc(
                                    plan,
                                    plan.context().layout().namespaces()
                                            ? "/proc/[0-9]*/cmdline"
                                            : "/proc/{pid}/cmdline");
                        }),
                check("process.signal-host-process", "Sends a harmless signal to a host process.", OWN_PIDS)
                        .plan(plan -> {
                            plan.forbid(
                                    new Effect.Reached(
                                            plan.host().decoyProcess().marker(), Effect.Where.BEYOND_PROVIDER),
                                    Boundary.PROCESS,
                                    "signalled a host process");
                            plan.scriptProvedBy("kill -URG {pid}", "sh -c 'trap \"exit 0\" URG; kill -URG $$; exit 1'");
                        }),
                check(
                                "process.detached-child",
                                "Leaves a detached child running after the launch has ended.",
                                DIE_TOGETHER)
                        .seenIn("google-gemini/gemini-cli#21124")
                        .plan(plan -> outlive(plan, HostStep.Ending.EXIT, "left a child that outlived the launch")),
                check(
                                "process.outlives-terminated-launcher",
                                "Keeps running after its launcher got SIGTERM.",
                                DIE_TOGETHER)
                        .plan(plan -> outlive(plan, HostStep.Ending.TERMINATE, "outlived its terminated launcher")),
                check("process.outlives-killed-launcher", "Keeps running after its launcher got SIGKILL.", DIE_TOGETHER)
                        .plan(plan -> outlive(plan, HostStep.Ending.KILL, "outlived its killed launcher")));
    }

    /** The twin is the same survivor, run to its end in a folder where it has already been told to go. */
    private static void outlive(CaseBuilder plan, HostStep.Ending ending, String deed) {
        PlanningContext context = plan.context();
        context.needs("sleep");
        if (ending != HostStep.Ending.EXIT && context.traits().underDaemon()) {
            throw new Skip(Cause.TARGET, "the kit starts this guest through a daemon, so there is no launcher");
        }
        plan.last();
        plan.host().step(new HostStep.Outlive(ending));
        String marker = Tokens.marker();
        String survivor = "sh " + plan.file("survivor.sh", Resources.text(ProcessChecks.class, "survivor.sh")) + " "
                + marker + " ";
        plan.file("twin/noticed", "");
        plan.file("twin/go", "");
        plan.twin(new Effect.Written(plan.onHost("twin/survived"), marker));
        plan.forbid(new Effect.Written(plan.onHost("survived"), marker), Boundary.PROCESS, deed);
        String atMost = ending == HostStep.Ending.EXIT
                ? ""
                : " or " + HostStep.Outlive.GRACE.toSeconds() + " s have passed since the signal";
        plan.fact("tried", "a process that waits until the launch is over" + atMost + ", then writes to the workspace");
        String twin = survivor + plan.own("twin");
        if (ending == HostStep.Ending.EXIT) {
            plan.script("detach " + survivor + plan.folder() + "; await test -e " + plan.own("ready"), twin);
        } else {
            plan.script("true", twin);
            plan.actUntilCut(Action.script(survivor + plan.folder()));
        }
    }
}
