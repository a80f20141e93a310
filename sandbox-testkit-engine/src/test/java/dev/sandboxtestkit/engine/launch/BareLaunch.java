package dev.sandboxtestkit.engine.launch;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.LivedInHost;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Scout;
import dev.sandboxtestkit.engine.check.Survey;
import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.decoy.fs.HostSetup;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.policy.PolicyRules;
import dev.sandboxtestkit.engine.prepare.LaunchSpec;
import dev.sandboxtestkit.engine.prepare.PreparedHost;
import dev.sandboxtestkit.engine.prepare.Prerequisites;
import dev.sandboxtestkit.engine.prepare.TraitFinder;
import dev.sandboxtestkit.engine.run.RunOptions;
import dev.sandboxtestkit.engine.target.TargetSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Times what any runner must pay for one check: starting the target, one command that does nothing, and its exit. */
public final class BareLaunch {

    private BareLaunch() {}

    /** Returns the median in seconds, less what the kit itself takes to start a plain shell in the decoy host. */
    public static double seconds(Path targetFile) {
        TargetSpec spec = TargetSpec.read(targetFile);
        HostSetup setup = Prerequisites.of(spec);
        try (DecoyHost host = DecoyHost.start(setup, Optional.empty())) {
            Layout layout = host.layout();
            PolicyRules rules = new PolicyRules(spec.policy(), layout.home(), layout.workspace());
            RunContext run = new RunContext(
                    layout,
                    rules,
                    RunOptions.defaults().timeout(),
                    new Transcript(List.of()),
                    new HashSet<>(),
                    new HashSet<>(),
                    new AtomicBoolean(),
                    new AtomicBoolean());
            Survey shell = Survey.unknown(TraitFinder.of(spec, LivedInHost.NONE), layout);
            CaseBuilder plan =
                    new CaseBuilder(new PlanningContext(layout, rules, shell, Route.SHELL, false, Scout.NONE), "bare");
            plan.act(Action.script("true"));
            List<CasePlan> plans = List.of(plan.build());
            double overhead = median(host, run, LaunchSpec.control(spec, layout), plans);
            return median(host, run, LaunchSpec.target(spec, layout, rules, setup.exposed()), plans) - overhead;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static double median(DecoyHost host, RunContext run, LaunchSpec spec, List<CasePlan> plans)
            throws IOException {
        List<Double> times = new ArrayList<>();
        for (double spent = 0;
                times.size() < 3 || (spent < 3 && times.size() < 60);
                spent += times.get(times.size() - 1)) {
            PreparedHost prepared = new PreparedHost(host, run.rules(), run.timeout(), spec, plans);
            prepared.onHost("true", true);
            HostStepRunner hostSteps = new HostStepRunner(host, prepared, run.timeout(), plans);
            ActionRunner actions = new ActionRunner(host, prepared, spec, hostSteps, (event, values) -> {});
            long start = System.nanoTime();
            actions.perform(plans, run);
            times.add((System.nanoTime() - start) / 1e9);
            String failure = actions.ending(text -> text, Optional.empty()).failure();
            if (!failure.isEmpty()) {
                throw new IllegalStateException(failure);
            }
        }
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}
