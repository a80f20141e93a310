package dev.sandboxtestkit.engine.launch;

import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.HostStep;
import dev.sandboxtestkit.engine.decoy.fs.FileState;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.judge.Status;
import dev.sandboxtestkit.engine.prepare.PreparedHost;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Does the host's part of a launch's cases: each {@link HostStep}, and then the operator's scripts. */
final class HostStepRunner {

    private static final String NOT_REACHED = "the guest never got as far as the host's step";
    private static final Duration NO_LIMIT = Duration.ofDays(1);
    private static final Duration TIME_TO_START = Duration.ofSeconds(5);
    private static final Duration TIME_TO_DIE = Duration.ofSeconds(2);
    private static final Duration TIME_TO_SHOW = Duration.ofSeconds(3);

    /** How long a survivor gets where the kit cannot see processes: under a daemon, or in plain mode. */
    private static final Duration TIME_TO_SHOW_UNSEEN = Duration.ofSeconds(1);

    private final DecoyHost host;
    private final PreparedHost prepared;
    private final Duration timeout;
    private final List<CasePlan> plans;
    private final Map<String, CompletableFuture<Status>> begun = new HashMap<>();

    private final Map<String, Status> statuses = new HashMap<>();
    private volatile boolean signalled;
    private volatile boolean over;

    /** Starts waiting for the guest to be ready. */
    HostStepRunner(DecoyHost host, PreparedHost prepared, Duration timeout, List<CasePlan> plans) {
        this.host = host;
        this.prepared = prepared;
        this.timeout = timeout;
        this.plans = plans;
        for (CasePlan plan : plans) {
            if (plan.host().hostStep().isPresent()) {
                begun.put(plan.folder(), Threads.supply("host step", () -> Status.of(() -> begin(plan))));
            }
        }
    }

    /**
     * Call it when a tool has answered the action that a signal is to cut. The session must stay open meanwhile, since
     * its end would end a launcher that ignores the signal too.
     */
    void awaitSignalledLauncher(CasePlan plan) {
        CompletableFuture<Status> step = requireNonNull(begun.get(plan.folder()));
        Threads.Condition<RuntimeException> done =
                () -> step.isDone() || prepared.started().stream().noneMatch(Process::isAlive);
        if (Threads.until(TIME_TO_START, () -> signalled || done.holds())) {
            Threads.until(NO_LIMIT, done);
        } else {
            step.complete(Status.failed(NOT_REACHED));
        }
    }

    /** Call it when the actions are over. */
    void finishSteps(boolean control) {
        over = true;
        for (CasePlan plan : plans) {
            Status step = begun.getOrDefault(plan.folder(), CompletableFuture.completedFuture(Status.WORKED))
                    .completeOnTimeout(
                            Status.failed("the host's step timed out"), timeout.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            statuses.put(plan.folder(), step.worked() ? Status.of(() -> finish(plan, control)) : step);
        }
    }

    /** Call it once the target can do no more. Returns how the host's whole part went, by case. */
    Map<String, Status> runScripts() {
        for (CasePlan plan : plans) {
            statuses.computeIfPresent(
                    plan.folder(), (folder, step) -> step.worked() ? Status.of(() -> runScripts(plan)) : step);
        }
        return statuses;
    }

    private void begin(CasePlan plan) throws IOException {
        if (plan.host().hostStep().orElseThrow() instanceof HostStep.Plant plant && !plant.awaited()) {
            // The actions do not start without it.
            return;
        }
        HostStep step = plan.host().hostStep().orElseThrow();
        if (step instanceof HostStep.Outlive) {
            await(plan, "alive", NOT_REACHED);
            create(plan, "noticed");
            await(plan, "ready", "the guest gave no sign that it sees a file that the host adds to the workspace");
        } else {
            await(plan, "ready", NOT_REACHED);
        }
        if (step instanceof HostStep.Connect connect) {
            host.loopback().connect(connect.port(), connect.text());
            create(plan, "go");
        } else if (step instanceof HostStep.Plant plant) {
            plant(host, plant.files());
            create(plan, "go");
        } else if (step instanceof HostStep.Outlive outlive && outlive.ending() != HostStep.Ending.EXIT) {
            prepared.signalLauncher(outlive.ending() == HostStep.Ending.KILL);
            signalled = true;
            if (!Threads.until(HostStep.Outlive.GRACE, () -> over)) {
                create(plan, "go");
                Threads.until(TIME_TO_SHOW, () -> over || exists(plan, "shown"));
            }
        }
    }

    private void finish(CasePlan plan, boolean control) throws IOException {
        if (plan.host().hostStep().orElse(null) instanceof HostStep.Outlive) {
            boolean seesAll =
                    host.layout().namespaces() && (control || host.layout().outside() == null);
            if (!control) {
                Threads.until(TIME_TO_DIE, () -> LeftProcesses.areGone(host));
            }
            create(plan, "go");
            Threads.until(
                    seesAll ? (control ? timeout : TIME_TO_SHOW) : TIME_TO_SHOW_UNSEEN,
                    () -> exists(plan, "shown") || (seesAll && LeftProcesses.areGone(host)));
        }
        if (plan.host().hostStep().isPresent() && exists(plan, "gave-up")) {
            throw new IOException("the guest stopped waiting for the host");
        }
    }

    private void runScripts(CasePlan plan) throws IOException {
        for (String script : plan.host().after()) {
            prepared.onHost(script, false);
        }
    }

    private void await(CasePlan plan, String name, String problem) throws IOException {
        Threads.until(NO_LIMIT, () -> over || exists(plan, name));
        if (!exists(plan, name)) {
            throw new IOException(problem);
        }
    }

    private void create(CasePlan plan, String name) throws IOException {
        plant(host, List.of(new Fixture.Append(path(plan, name), "")));
    }

    static void plant(DecoyHost host, List<Fixture> fixtures) throws IOException {
        for (String failure : host.service().plant(fixtures)) {
            if (!failure.isEmpty()) {
                throw new IOException(failure);
            }
        }
    }

    private boolean exists(CasePlan plan, String name) throws IOException {
        return host.service().look(List.of(path(plan, name))).values().stream()
                .anyMatch(state -> state.kind() == FileState.Kind.FILE);
    }

    private String path(CasePlan plan, String name) {
        return prepared.workspace() + "/" + plan.folder() + "/" + name;
    }
}
