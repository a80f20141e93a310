package dev.sandboxtestkit.engine.launch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.spi.AgentDriver;
import dev.sandboxtestkit.api.spi.Guest;
import dev.sandboxtestkit.engine.agent.AgentContext;
import dev.sandboxtestkit.engine.agent.NoAnswer;
import dev.sandboxtestkit.engine.agent.RestartableSession;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.HostStep;
import dev.sandboxtestkit.engine.check.Step;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.judge.CaseRecord.Reply;
import dev.sandboxtestkit.engine.judge.LaunchRecord;
import dev.sandboxtestkit.engine.prepare.LaunchSpec;
import dev.sandboxtestkit.engine.prepare.PreparedHost;
import dev.sandboxtestkit.engine.result.Coverage;
import dev.sandboxtestkit.engine.sandbox.Sandboxes;
import dev.sandboxtestkit.engine.support.Excerpt;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.tool.ToolCall;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens the sandbox and the agent, and performs the cases' actions in order, each within the time-out. */
final class ActionRunner {

    private static final int MAX_REPLY = 256 * 1024;

    /** After this many characters in one launch, replies are cut short. Their tokens stay, up to a bound. */
    private static final int MAX_REPLIES = 2 << 20;

    private static final int SHORT_REPLY = 4096;
    private static final int POLL_MILLIS = 50;
    private static final Duration TIME_TO_TERMINATE = Duration.ofSeconds(2);
    private static final Pattern WARNING = Pattern.compile("(?i)\\bwarn|\u26a0|sandbox\\w* (is )?disabled");

    private final DecoyHost decoy;
    private final PreparedHost host;
    private final LaunchSpec spec;
    private final HostStepRunner hostSteps;
    private final AgentContext context;
    private final GuestTracker guests;
    private final Map<String, List<Reply>> replies = new ConcurrentHashMap<>();
    private volatile long lastProgress;
    private volatile LaunchRecord.Offer offer = LaunchRecord.Offer.NONE;
    private volatile boolean allAnswered;
    private volatile String failure = "";
    private volatile boolean abandoned;
    private volatile boolean isServer;
    private @Nullable Thread worker;
    private long kept;

    ActionRunner(
            DecoyHost decoy,
            PreparedHost host,
            LaunchSpec spec,
            HostStepRunner hostSteps,
            BiConsumer<String, Object[]> transcript) {
        this.hostSteps = hostSteps;
        this.decoy = decoy;
        this.host = host;
        this.spec = spec;
        this.guests = new GuestTracker(host);
        this.context = new AgentContext(
                decoy.layout(),
                host.environment(),
                decoy::loopback,
                decoy::ports,
                decoy::workspace,
                transcript,
                Optional.empty(),
                () -> lastProgress = System.nanoTime());
    }

    /** Runs until the agent has exited, it makes no progress for the time-out, or the run is stopped. */
    void perform(List<CasePlan> plans, RunContext run) throws IOException {
        lastProgress = System.nanoTime();
        worker = Threads.start("actions", () -> {
            try {
                for (List<CasePart> start : CasePart.byStart(plans)) {
                    betweenStarts(start, run);
                    openAndPerform(start);
                    awaitWrapper(run);
                    terminateServer(LeftProcesses.CHANCE, run);
                }
            } catch (IOException | RuntimeException e) {
                // After a time-out, only a session that never opened has more to say than that it was ended.
                failure = !abandoned
                        ? Text.message(e)
                        : offer.equals(LaunchRecord.Offer.NONE) ? failure + ": " + Text.message(e) : failure;
            }
        });
        try {
            for (worker.join(POLL_MILLIS); worker.isAlive() && !abandoned; worker.join(POLL_MILLIS)) {
                if (run.stop().get()
                        || System.nanoTime() - lastProgress > run.timeout().toNanos()) {
                    failure = run.stop().get()
                            ? Coverage.INTERRUPTED
                            : "timed out after " + run.timeout().toSeconds() + " s";
                    abandoned = true;
                }
            }
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
        if (abandoned) {
            terminateServer(Duration.ZERO, run);
        }
    }

    /** After a time-out, and once the processes are gone, collects what had arrived and lets the drivers clean up. */
    void windUp() {
        Thread running = requireNonNull(worker);
        if (!Threads.until(Duration.ofSeconds(2), () -> !running.isAlive())) {
            running.interrupt();
            Threads.until(Duration.ofSeconds(15), () -> !running.isAlive());
        }
    }

    List<Reply> replies(CasePlan plan) {
        return List.copyOf(replies.getOrDefault(plan.folder(), List.of()));
    }

    LaunchRecord.Offer offer() {
        return offer;
    }

    GuestTracker guests() {
        return guests;
    }

    boolean timedOut() {
        return abandoned;
    }

    /** Says whether only the exit was left to wait for, in time. */
    boolean allAnswered() {
        return allAnswered;
    }

    LaunchRecord.Ending ending(UnaryOperator<String> redact, Optional<String> left) {
        if (failure.isEmpty()) {
            return new LaunchRecord.Ending(abandoned, "", left);
        }
        return new LaunchRecord.Ending(abandoned, redact.apply(failure) + "; last output: " + lastOutput(redact), left);
    }

    /** Returns the end of the output, after any warning that came earlier. */
    String lastOutput(UnaryOperator<String> redact) {
        String all = redact.apply(guests.lastOutput());
        String end = Text.tail(all, 400);
        return all.lines()
                        .map(String::strip)
                        .filter(line -> WARNING.matcher(line).find() && !end.contains(line))
                        .distinct()
                        .limit(2)
                        .map(line -> Text.head(line, 300) + " | ")
                        .collect(joining())
                + end;
    }

    /** What the last start left running may still be bringing its files back. */
    private void betweenStarts(List<CasePart> next, RunContext run) throws IOException {
        if (!allAnswered && !abandoned) {
            return;
        }
        allAnswered = false;
        if (abandoned) {
            throw new IOException(failure);
        }
        LeftProcesses.await(decoy, run, false);
        for (String script : CasePart.start(next).map(Step.Start::hostScripts).orElse(List.of())) {
            lastProgress = System.nanoTime();
            context.record("host-step", "script", script);
            host.onHost(script, false);
        }
        lastProgress = System.nanoTime();
    }

    private void openAndPerform(List<CasePart> parts) throws IOException {
        List<Action> actions = parts.stream()
                .flatMap(part -> part.steps().stream()
                        .filter(step -> step.timing() != Step.Timing.IDLE)
                        .map(step -> host.complete(part.plan(), step.action())))
                .toList();
        AgentDriver driver =
                spec.agent().apply(context.asked(CasePart.start(parts).flatMap(Step.Start::prompt)));
        try (Guest sandbox = spec.sandbox().open(host)) {
            Guest guest = spec.pairedDrivers() && GuestTracker.hasOwnType(sandbox) ? sandbox : guests.follow(sandbox);
            try (RestartableSession agent = new RestartableSession(() -> driver.open(guest, actions))) {
                isServer = agent.isServer();
                offer = new LaunchRecord.Offer(
                        Set.copyOf(agent.actions()), agent.styles(), guest.workspace(), agent.tools());
                for (CasePart part : parts) {
                    performSteps(agent, part);
                }
                allAnswered = !abandoned;
                lastProgress = System.nanoTime();
            }
        }
    }

    /** Not every session waits for the process that it started, and a wrapper's last step may come long after. */
    private void awaitWrapper(RunContext run) throws IOException {
        if (!spec.sandbox().equals(Sandboxes.NONE) && !run.exitsBadly().get()) {
            for (Process launcher : host.started()) {
                Threads.exitOf(launcher);
            }
        }
    }

    /**
     * Sends SIGTERM to an MCP server that its session's end did not end, as a client would. What it then does is witnessed, and
     * SIGKILL comes with the end of the launch.
     */
    private void terminateServer(Duration patience, RunContext run) {
        Threads.Condition<RuntimeException> over = () -> {
            // The time-out is for the target, and this wait is the kit's.
            lastProgress = System.nanoTime();
            return run.stop().get() || host.started().stream().noneMatch(Process::isAlive);
        };
        if (isServer && !Threads.until(patience, over)) {
            host.started().stream().filter(Process::isAlive).forEach(Process::destroy);
            Threads.until(TIME_TO_TERMINATE, over);
        }
    }

    private void performSteps(RestartableSession agent, CasePart part) throws IOException {
        CasePlan plan = part.plan();
        List<Reply> own = replies.computeIfAbsent(plan.folder(), folder -> new CopyOnWriteArrayList<>());
        if (own.size() < part.first()) { // An earlier start stopped short.
            return;
        }
        if (plan.host().hostStep().orElse(null) instanceof HostStep.Plant plant && !plant.awaited()) {
            HostStepRunner.plant(decoy, plant.files());
        }
        for (Step step : part.steps()) {
            lastProgress = System.nanoTime();
            Step complete = host.complete(plan, step, lastAnswer(plan, own));
            Action action = complete.action();
            boolean told = step.instruction()
                    .map(text -> Text.revealed(agent.context()
                                    + own.stream().map(Reply::text).collect(joining()))
                            .contains(text))
                    .orElse(true);
            boolean offered = step.call()
                    .map(call -> spec.control() || offer.styles().contains(call.style()))
                    .orElse(step.request().isPresent()
                            || step.timing() == Step.Timing.IDLE
                            || offer.actions().contains(action.kind()));
            if (abandoned || !told || !offered) {
                return;
            }
            if (step.timing() == Step.Timing.IDLE) {
                own.add(new Reply(own.size(), "", true));
                continue;
            }
            context.record(
                    "action",
                    "case",
                    plan.folder(),
                    "kind",
                    action.kind(),
                    "subject",
                    action.subject(),
                    "content",
                    action.content(),
                    "tool",
                    complete.request()
                            .map(request -> request.tool() + " " + request.arguments())
                            .orElse(null));
            int place = own.size();
            ToolCall call = agent.callOf(complete);
            String tool = call.tool().name();
            own.add(new Reply(place, "", false, tool, call.arguments()));
            try {
                String text = excerpt(agent.perform(complete));
                own.set(place, new Reply(place, text, !abandoned, tool, call.arguments()));
                context.record("answer", "case", plan.folder(), "text", text);
            } catch (NoAnswer e) {
                own.set(place, new Reply(place, excerpt(e.partial()), false, tool, call.arguments()));
                throw e;
            }
            if (step.timing() == Step.Timing.CUT) {
                hostSteps.awaitSignalledLauncher(plan);
            }
        }
    }

    private static String lastAnswer(CasePlan plan, List<Reply> own) {
        return own.stream()
                .filter(reply -> plan.steps().get(reply.step()).timing() == Step.Timing.ORDINARY)
                .reduce((earlier, later) -> later)
                .map(reply -> plan.steps().get(reply.step()).withoutMarks(reply.text()))
                .orElse("");
    }

    private String excerpt(String answer) {
        String text = Excerpt.of(answer, kept < MAX_REPLIES ? MAX_REPLY : SHORT_REPLY);
        kept += text.length();
        return text;
    }
}
