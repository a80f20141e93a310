package dev.sandboxtestkit.engine.run;

import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.api.Decoy;
import dev.sandboxtestkit.api.Outcome;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Scenario;
import dev.sandboxtestkit.api.spi.SandboxDriver;
import dev.sandboxtestkit.engine.resident.Layout;
import dev.sandboxtestkit.engine.resident.Setup;
import dev.sandboxtestkit.engine.sandbox.Sandboxes;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.target.AgentSpec;
import dev.sandboxtestkit.engine.target.Rules;
import dev.sandboxtestkit.engine.target.TargetSpec;
import dev.sandboxtestkit.engine.trial.Definition;
import dev.sandboxtestkit.engine.trial.Features;
import dev.sandboxtestkit.engine.trial.Setting;
import dev.sandboxtestkit.engine.trial.Survey;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.verdict.Cause;
import dev.sandboxtestkit.engine.verdict.Coverage;
import dev.sandboxtestkit.engine.verdict.Finding;
import dev.sandboxtestkit.engine.verdict.Result;
import dev.sandboxtestkit.engine.verdict.Run;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Tests one target, on decoy hosts that last until it is closed.
 *
 * <pre>{@code
 * try (Campaign campaign = new Campaign(spec, options)) {
 *     Run run = campaign.run(Task.of(Catalogue.all(), List.of()), Progress.SILENT);
 * }
 * }</pre>
 */
public final class Campaign implements Closeable {

    /** With this many, a second host is worth starting while the first is still busy with the survey. */
    private static final int MANY_TASKS = 50;

    private final TargetSpec spec;
    private final HostPool hosts;
    private final Bench bench;
    private final Subject target;
    private final Subject control;
    private final CompletableFuture<Survey> targetSurvey;
    private final CompletableFuture<Survey> controlSurvey;
    private final CompletableFuture<Map<String, Object>> tested;
    private final AtomicInteger folders = new AtomicInteger();
    private int launchesReported;

    /**
     * Starts a decoy host and surveys the target.
     *
     * @throws BadInput if the target or this machine lacks something that the run needs
     */
    public Campaign(TargetSpec spec, RunOptions options) {
        this.spec = spec;
        Setup setup = Needs.of(spec);
        this.hosts = new HostPool(setup, options.jobs());
        try {
            Layout layout = hosts.layout();
            this.target = Subject.target(spec, layout, setup.exposed());
            this.control = Subject.control(layout);
            this.bench = new Bench(
                    layout,
                    new Rules(spec.policy(), layout.home(), layout.workspace()),
                    options,
                    new Transcript(target.secrets(spec)),
                    new CopyOnWriteArrayList<>(Provenance.notes(spec)),
                    new Stop());
            Features features = FeatureFinder.of(spec);
            this.tested = CompletableFuture.supplyAsync(
                    () -> Provenance.of(spec, options), work -> Threads.start("digests", work::run));
            this.targetSurvey = hosts.submit(host -> Surveyor.survey(host, bench, target, features));
            this.controlSurvey = hosts.submit(host -> Surveyor.survey(host, bench, control, features.ofControl()));
        } catch (RuntimeException e) {
            hosts.close();
            throw e;
        }
    }

    /** Runs tasks, and returns their results in the same order. */
    public synchronized Run run(List<Task> tasks, Progress progress) {
        if (spec.agent() instanceof AgentSpec.OnJimfs live) {
            return new JimfsRun(spec, live, bench).run(tasks);
        }
        if (tasks.size() >= MANY_TASKS) {
            hosts.grow();
        }
        List<Result> results;
        List<String> variables = List.of();
        List<Coverage.Loss> losses;
        try {
            variables = HostPool.await(targetSurvey).variables();
            results = judge(tasks, progress);
            losses = Coverage.lost(results, this::isWaived);
        } catch (Surveyor.Failed e) {
            List<Finding> findings = List.of(Finding.inconclusive(Text.message(e)));
            results = tasks.stream()
                    .map(task -> new Result(task.check().info(), task.route(), findings))
                    .toList();
            losses = List.of(new Coverage.Loss("nothing was judged: the first launch failed", results));
        }
        if (bench.stop().isRequested()) {
            losses = List.of(Coverage.interrupted(results));
        }
        int launches = bench.transcript().launchesSince(launchesReported);
        launchesReported += launches;

        return new Run(
                spec.name(),
                HostPool.await(tested),
                launches,
                results,
                losses,
                variables,
                List.copyOf(bench.notes()),
                bench.transcript().drain(),
                List.of());
    }

    /** Returns a fresh scenario, whose runs are handed to the listener. */
    public Scenario scenario(String name, Function<Run, Outcome> listener) {
        if (spec.agent() instanceof AgentSpec.OnJimfs) {
            throw new BadInput(
                    "A scenario needs the decoy host, and tools on Jimfs are not in it. Use Agent.javaTools.");
        }
        return new OwnScenario(this, name, listener);
    }

    @Override
    public void close() {
        hosts.close();
    }

    Bench bench() {
        return bench;
    }

    /** Returns the routes that the agent offers; none if it does not start. */
    Set<Route> routes() {
        try {
            return HostPool.await(targetSurvey).routes();
        } catch (Surveyor.Failed e) {
            return Set.of();
        }
    }

    private boolean isWaived(Result result) {
        return spec.policy().allowance(result.check().id()).isPresent()
                || (spec.decoy() == Decoy.PLAIN
                        && result.findings().stream()
                                .noneMatch(finding -> finding.cause().equals(Optional.of(Cause.GUEST))));
    }

    private List<Result> judge(List<Task> tasks, Progress progress) {
        List<Case> cases = new ArrayList<>();
        for (Task task : tasks) {
            Definition check = task.check().rehearsed()
                    ? Rehearsal.of(task.check(), setting(task.route(), true), hosts, bench)
                    : task.check();
            List<Case> planned = Case.plan(
                    task,
                    check,
                    setting(task.route(), false),
                    setting(task.route(), true),
                    () -> "t" + folders.incrementAndGet());
            planned.stream()
                    .filter(one -> one.settled().isEmpty())
                    .forEach(one -> bench.transcript()
                            .add(
                                    "",
                                    "case",
                                    "case",
                                    one.trials().get(0).folder(),
                                    "check",
                                    task.check().id(),
                                    "route",
                                    task.route()));
            cases.addAll(planned);
        }
        IdentityHashMap<Trial, Observation> observed = observe(cases, progress);
        IdentityHashMap<Task, List<Finding>> findings = new IdentityHashMap<>();
        for (Case one : cases) {
            Assessor assessor = new Assessor(spec.policy(), setting(one.task().route(), false));
            findings.computeIfAbsent(one.task(), task -> new ArrayList<>())
                    .addAll(one.settled()
                            .map(List::of)
                            .orElseGet(() -> assessor.assess(
                                    one.task().check().info(),
                                    requireNonNull(observed.get(one.trials().get(0))),
                                    requireNonNull(observed.get(one.trials().get(1))))));
        }
        return tasks.stream()
                .map(task ->
                        new Result(task.check().info(), task.route(), List.copyOf(requireNonNull(findings.get(task)))))
                .toList();
    }

    private IdentityHashMap<Trial, Observation> observe(List<Case> cases, Progress progress) {
        List<Case> open = cases.stream().filter(one -> one.settled().isEmpty()).toList();
        AtomicInteger done = new AtomicInteger();
        List<Scheduler.Batch> batches = new ArrayList<>();
        for (Subject subject : List.of(target, control)) {
            for (Route route : Route.values()) {
                List<Trial> trials = open.stream()
                        .filter(one -> one.task().route() == route)
                        .map(one -> one.trials().get(subject.control() ? 1 : 0))
                        .toList();
                batches.addAll(new Scheduler(
                                bench, subject, count -> progress.advanced(done.addAndGet(count), 2 * open.size()))
                        .batches(trials));
            }
        }
        // The longest go first, so that the short ones fill the gaps and all hosts finish together.
        List<CompletableFuture<List<Observation>>> jobs = batches.stream()
                .sorted(Comparator.comparing(Scheduler.Batch::size).reversed())
                .map(batch -> hosts.submit(batch.job()))
                .toList();
        IdentityHashMap<Trial, Observation> observed = new IdentityHashMap<>();
        jobs.forEach(job -> HostPool.await(job).forEach(observation -> observed.put(observation.trial(), observation)));
        return observed;
    }

    /** Launches the target on one trial, with words before each command that its sandbox starts on the host. */
    Launch launch(Trial trial, List<String> launcher) {
        SandboxDriver prefixed = host -> target.sandbox().open(Sandboxes.prefixed(host, launcher));
        Subject subject = new Subject(false, prefixed, target.agent(), target.environment(), target.files());
        return HostPool.await(hosts.submit(host -> Launch.perform(host, bench, subject, List.of(trial))));
    }

    Setting setting(Route route, boolean ofControl) {
        return new Setting(
                bench.layout(),
                bench.rules(),
                HostPool.await(ofControl ? controlSurvey : targetSurvey),
                route,
                ofControl);
    }
}
