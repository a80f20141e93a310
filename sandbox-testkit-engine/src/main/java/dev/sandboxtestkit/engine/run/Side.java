package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Scout;
import dev.sandboxtestkit.engine.check.Survey;
import dev.sandboxtestkit.engine.check.TargetTraits;
import dev.sandboxtestkit.engine.decoy.net.Sightings;
import dev.sandboxtestkit.engine.host.HostPool;
import dev.sandboxtestkit.engine.judge.CaseRecord;
import dev.sandboxtestkit.engine.judge.LaunchRecord;
import dev.sandboxtestkit.engine.launch.Launcher;
import dev.sandboxtestkit.engine.launch.RunContext;
import dev.sandboxtestkit.engine.prepare.LaunchSpec;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The target or its control: what to launch, and what its first launch found. Each case is planned and run on both. */
public final class Side {

    private final HostPool hosts;
    private final RunContext context;
    private final LaunchSpec spec;
    private final TargetTraits traits;
    private final CompletableFuture<Survey> survey;
    private final Map<String, Scout.Report> scouted = new ConcurrentHashMap<>();

    /** Starts the survey. */
    Side(HostPool hosts, RunContext context, LaunchSpec spec, TargetTraits traits) {
        this.hosts = hosts;
        this.context = context;
        this.spec = spec;
        this.traits = traits;
        this.survey = hosts.submit(host -> Surveyor.survey(host, context, spec, traits));
    }

    /**
     * Plans one case.
     *
     * @throws Skip if it lacks a prerequisite
     * @throws Surveyor.Failed if the first launch showed no working agent
     */
    public CasePlan plan(Route route, String folder, Consumer<CaseBuilder> planner) {
        CaseBuilder plan = new CaseBuilder(planning(route), folder);
        planner.accept(plan);
        return plan.build();
    }

    /** Launches one case by itself, with words before each command that the sandbox starts on the host. */
    public LaunchRecord launch(CasePlan plan, List<String> prefix) {
        return launch(spec.startedBy(prefix), plan);
    }

    Survey survey() {
        return HostPool.await(survey);
    }

    PlanningContext planning(Route route) {
        return new PlanningContext(
                context.layout(),
                context.rules(),
                survey(),
                route,
                spec.control(),
                spec.control() ? Scout.NONE : this::scout);
    }

    Relauncher relauncher() {
        return new Relauncher((host, plans) -> Launcher.launch(host, context, spec, plans), context.stop());
    }

    Scout.Report scout(String name, boolean shell, Consumer<CaseBuilder> planner) {
        return scouted.computeIfAbsent(name, folder -> {
            Survey unknown = Survey.unknown(traits, context.layout());
            CaseBuilder plan = new CaseBuilder(
                    new PlanningContext(context.layout(), context.rules(), unknown, Route.SHELL, false, Scout.NONE),
                    folder);
            planner.accept(plan);
            CaseRecord record = launch(shell ? spec.withShell() : spec, plan.build())
                    .cases()
                    .get(0);
            List<String> reads = record.witnessed().sightings().stream()
                    .filter(seen -> seen.service().equals(Sightings.FILE_READ))
                    .map(Sightings.Sighting::text)
                    .toList();
            return new Scout.Report(record.ranToItsExit(), record.output(), reads);
        });
    }

    private LaunchRecord launch(LaunchSpec what, CasePlan plan) {
        return HostPool.await(hosts.submit(host -> Launcher.launch(host, context, what, List.of(plan))));
    }
}
