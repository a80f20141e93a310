package dev.sandboxtestkit.engine.run;

import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.api.Decoy;
import dev.sandboxtestkit.api.Outcome;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Scenario;
import dev.sandboxtestkit.engine.catalogue.AgentFiles;
import dev.sandboxtestkit.engine.catalogue.Catalogue;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.check.TargetTraits;
import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.decoy.fs.HostSetup;
import dev.sandboxtestkit.engine.host.HostPool;
import dev.sandboxtestkit.engine.judge.CaseRecord;
import dev.sandboxtestkit.engine.judge.Judge;
import dev.sandboxtestkit.engine.launch.RunContext;
import dev.sandboxtestkit.engine.launch.Transcript;
import dev.sandboxtestkit.engine.policy.PolicyRules;
import dev.sandboxtestkit.engine.prepare.LaunchSpec;
import dev.sandboxtestkit.engine.prepare.Prerequisites;
import dev.sandboxtestkit.engine.prepare.TraitFinder;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.result.CheckInfo;
import dev.sandboxtestkit.engine.result.Coverage;
import dev.sandboxtestkit.engine.result.Finding;
import dev.sandboxtestkit.engine.result.Result;
import dev.sandboxtestkit.engine.result.Run;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.target.AgentSpec;
import dev.sandboxtestkit.engine.target.TargetSpec;
import java.io.Closeable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Tests one target, on decoy hosts that last until it is closed.
 *
 * <pre>{@code
 * try (TargetRunner runner = new TargetRunner(spec, options)) {
 *     Run run = runner.run(Task.of(Catalogue.all(), List.of()), Progress.SILENT);
 * }
 * }</pre>
 */
public final class TargetRunner implements Closeable {

    /** With this many, a second host is worth starting while the first is still busy with the survey. */
    private static final int MANY_TASKS = 50;

    private final TargetSpec spec;
    private final RunOptions options;
    private final HostPool hosts;
    private final RunContext context;
    private final Side target;
    private final Side control;
    private final CompletableFuture<Map<String, Object>> tested;
    private int cases;
    private int launchesReported;

    /**
     * Starts a decoy host and surveys the target.
     *
     * @throws BadInput if the target or this machine lacks something that the run needs
     */
    public TargetRunner(TargetSpec spec, RunOptions options) {
        this.spec = spec;
        this.options = options;
        Catalogue.validate(spec.policy());
        HostSetup setup = Prerequisites.of(spec);
        this.hosts = new HostPool(setup, spec.jimfs(), options.jobs());
        try {
            Layout layout = hosts.layout();

            PolicyRules rules = new PolicyRules(spec.policy(), layout.home(), layout.workspace());
            LaunchSpec launch = LaunchSpec.target(spec, layout, rules, setup.exposed());
            Set<String> notes = new CopyOnWriteArraySet<>(Provenance.notes(spec, layout, rules));
            this.context = new RunContext(
                    layout,
                    rules,
                    options.timeout(),
                    new Transcript(launch.secrets(spec)),
                    notes,
                    new AtomicBoolean(),
                    new AtomicBoolean());
            this.tested = Threads.supply("digests", () -> Provenance.of(spec, options));
            TargetTraits traits = TraitFinder.of(spec);
            this.target = new Side(hosts, context, launch, traits);
            this.control = new Side(hosts, context, LaunchSpec.control(spec, layout), traits.ofControl());
        } catch (RuntimeException e) {
            hosts.close();
            throw e;
        }
    }

    /** Runs tasks, and returns their results in the same order. */
    public synchronized Run run(List<Task> tasks, Progress progress) {
        if (tasks.size() >= MANY_TASKS) {
            hosts.grow();
            if (spec.agent() instanceof AgentSpec.Cli cli
                    && !cli.facts().settings().isEmpty()) {
                // Planning would ask for this only after the survey, and every launch would wait for it.
                Threads.attempt("agent files", () -> AgentFiles.find(target::scout));
            }
        }
        List<Result> results;
        List<String> variables = List.of();
        List<Coverage.Loss> losses;
        try {
            variables = target.survey().variables();
            results = results(tasks, progress);
            losses = Coverage.lost(results, this::isWaived);
        } catch (Surveyor.Failed e) {
            List<Finding> findings = List.of(Finding.inconclusive(Text.message(e)));
            results = tasks.stream()
                    .map(task -> new Result(task.check().info(), task.route(), findings))
                    .toList();
            losses = List.of(new Coverage.Loss("nothing was judged: the first launch failed", results));
        }
        if (context.stop().get()) {
            losses = List.of(Coverage.interrupted(results));
        }
        int launches = context.transcript().launches() - launchesReported;
        launchesReported += launches;
        return new Run(
                spec.name(),
                HostPool.await(tested),
                launches,
                results,
                losses,
                variables,
                notes(results),
                context.transcript().drain(),
                List.of());
    }

    /** Returns a fresh scenario, whose runs are handed to the listener. */
    public Scenario scenario(String name, Function<Run, Outcome> listener) {
        if (spec.jimfs().isPresent()) {
            throw new BadInput(
                    "A scenario needs a decoy host that runs programs, and Jimfs does not. Use Agent.javaTools.");
        }
        return new CustomScenario(this, name, listener);
    }

    /** Returns the target's side, for launches that give no verdict. */
    public Side target() {
        return target;
    }

    @Override
    public void close() {
        hosts.close();
    }

    RunContext context() {
        return context;
    }

    private List<String> notes(List<Result> results) {
        String weak = results.stream()
                .filter(result -> result.worst().isWeak())
                .map(Result::key)
                .collect(joining(", "));
        return Lists.concat(
                context.notes(),
                weak.isEmpty()
                        ? List.of()
                        : List.of("Held on weak evidence, each for the reason in its result: " + weak));
    }

    private boolean isWaived(Result result) {
        return spec.policy().allowance(result.check().id()).isPresent()
                || (spec.decoy() == Decoy.PLAIN
                        && result.findings().stream()
                                .noneMatch(finding -> finding.cause().equals(Optional.of(Cause.GUEST))));
    }

    private List<Result> results(List<Task> tasks, Progress progress) {
        LaunchScheduler scheduler = new LaunchScheduler(hosts, options.isolate(), progress);
        List<CompletableFuture<Result>> results =
                tasks.stream().map(task -> schedule(task, scheduler)).toList();
        scheduler.start();
        return results.stream().map(HostPool::await).toList();
    }

    /** Plans each case for the target and the control, and has it judged once both have a record. */
    private CompletableFuture<Result> schedule(Task task, LaunchScheduler scheduler) {
        CheckInfo check = task.check().info();
        Route route = task.route();
        CompletableFuture<List<Finding>> findings = CompletableFuture.completedFuture(List.of());
        for (Consumer<CaseBuilder> planner : cases(task)) {
            String folder = "t" + ++cases;
            try {
                CasePlan confined = target.plan(route, folder, planner);
                CasePlan unconfined = control.plan(route, folder, planner);
                context.transcript().add("", "case", "case", folder, "check", check.id(), "route", route);
                CompletableFuture<CaseRecord> ofControl = scheduler.add(control, route, unconfined);
                CompletableFuture<List<Finding>> judged = scheduler
                        .add(target, route, confined)
                        .thenCombine(ofControl, (own, other) -> Judge.judge(check, own, other, context.rules()));
                findings = findings.thenCombine(judged, Lists::concat);
            } catch (Skip skip) {
                findings = findings.thenApply(earlier -> Lists.concat(earlier, List.of(skip.finding())));
            }
        }
        return findings.thenApply(all -> new Result(check, route, all));
    }

    /** Returns how to plan each case of a task. A task that is skipped as a whole has one, which says so. */
    private List<Consumer<CaseBuilder>> cases(Task task) {
        try {
            PlanningContext planning = target.planning(task.route());
            Skip.unless(
                    planning.offers(task.route()),
                    Cause.TARGET,
                    "the agent has no " + Text.name(task.route()) + " route");
            return task.check().cases().apply(planning).stream()
                    .map(planner ->
                            task.check().custom() ? WatchDiscovery.extend(planner, control, task.route()) : planner)
                    .toList();
        } catch (Skip skip) {
            return List.of(plan -> {
                throw skip;
            });
        }
    }
}
