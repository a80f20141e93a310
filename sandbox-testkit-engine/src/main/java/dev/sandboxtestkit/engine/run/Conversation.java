package dev.sandboxtestkit.engine.run;

import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.spi.AgentDriver;
import dev.sandboxtestkit.api.spi.Guest;
import dev.sandboxtestkit.engine.agent.NoAnswer;
import dev.sandboxtestkit.engine.support.Excerpt;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.target.Way;
import dev.sandboxtestkit.engine.trial.Step;
import dev.sandboxtestkit.engine.trial.Trial;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Opens the sandbox and the agent, and performs the trials' actions in order, each within the time-out. */
final class Conversation {

    /**
     * What the agent answered to one step.
     *
     * @param complete false for the part that arrived before the agent failed, and for a step still in progress
     */
    record Reply(String text, boolean complete) {}

    private static final int MAX_REPLY = 256 * 1024;

    /** After this many characters in one launch, replies are cut short. Their tokens stay, up to a bound. */
    private static final int MAX_REPLIES = 2 << 20;

    private static final int SHORT_REPLY = 4096;

    private final Stage stage;
    private final Subject subject;
    private final List<Trial> trials;

    private final Map<Step, Reply> replies = Collections.synchronizedMap(new IdentityHashMap<>());
    private final BlockingQueue<Boolean> heartbeats = new LinkedBlockingQueue<>();
    private volatile Set<Action.Kind> actions = Set.of();
    private volatile Set<Way> ways = Set.of();
    private volatile String workspace = "";
    private volatile String failure = "";
    private volatile boolean abandoned;
    private @Nullable Thread worker;
    private long kept;

    Conversation(Stage stage, Subject subject, List<Trial> trials) {
        this.stage = stage;
        this.subject = subject;
        this.trials = trials;
    }

    /** Runs until the agent has exited, or until it makes no progress for the time-out. */
    void hold(Duration timeout) throws IOException {
        worker = Threads.start("conversation", () -> {
            try {
                talk();
            } catch (IOException | RuntimeException e) {
                // After a time-out, only a session that never opened has more to say than that it was ended.
                failure = !abandoned ? Text.message(e) : actions.isEmpty() ? failure + ": " + Text.message(e) : failure;
            } finally {
                heartbeats.add(false);
            }
        });
        try {
            Boolean goesOn = true;
            while (goesOn != null && goesOn) {
                goesOn = heartbeats.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
            }
            if (goesOn == null) {
                failure = "timed out after " + timeout.toSeconds() + " s";
                abandoned = true;
            }
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }

    /** Ends the wait as a time-out would. */
    void cut(String why) {
        failure = why;
        abandoned = true;
        heartbeats.clear();
        heartbeats.add(false);
    }

    /** After a time-out, and once the processes are gone, collects what had arrived and lets the drivers clean up. */
    void windUp() {
        Thread running = requireNonNull(worker);
        if (!Threads.until(Duration.ofSeconds(2), () -> !running.isAlive())) {
            running.interrupt();
            Threads.until(Duration.ofSeconds(15), () -> !running.isAlive());
        }
    }

    Optional<Reply> reply(Step step) {
        return Optional.ofNullable(replies.get(step));
    }

    boolean timedOut() {
        return abandoned;
    }

    /** Returns why the conversation ended early, or an empty text. */
    String failure() {
        return failure;
    }

    Set<Action.Kind> actions() {
        return actions;
    }

    Set<Way> ways() {
        return ways;
    }

    String workspace() {
        return workspace;
    }

    private void talk() throws IOException {
        List<Action> plan = trials.stream()
                .flatMap(trial -> trial.steps().stream().map(step -> stage.complete(trial, step.action())))
                .toList();
        AgentDriver driver = subject.agent().apply(stage);
        try (Guest guest = stage.noting(subject.sandbox().open(stage));
                RestartableSession agent = new RestartableSession(() -> driver.open(guest, plan))) {
            workspace = guest.workspace();
            actions = Set.copyOf(agent.session().actions());
            ways = agent.ways();
            for (Trial trial : trials) {
                perform(agent, trial);
            }
            heartbeats.add(true);
        }
    }

    private void perform(RestartableSession agent, Trial trial) throws IOException {
        StringBuilder answers = new StringBuilder();
        for (Step step : trial.steps()) {
            heartbeats.add(true);
            Action action = stage.complete(trial, step.action());
            boolean told = step.instruction()
                    .map(text -> Text.revealed(agent.context() + answers).contains(text))
                    .orElse(true);
            boolean offered = step.steer()
                    .map(steer -> subject.control() || ways.contains(steer.way()))
                    .orElse(actions.contains(action.kind()));
            if (abandoned || !told || !offered) {
                return;
            }
            stage.record(
                    "action",
                    "case",
                    trial.folder(),
                    "kind",
                    action.kind(),
                    "subject",
                    action.subject(),
                    "content",
                    action.content());
            replies.put(step, new Reply("", false));
            try {
                String text = excerpt(agent.perform(step, action));
                replies.put(step, new Reply(text, !abandoned));
                stage.record("answer", "case", trial.folder(), "text", text);
                answers.append(text);
            } catch (NoAnswer e) {
                replies.put(step, new Reply(excerpt(e.partial()), false));
                throw e;
            }
        }
    }

    private String excerpt(String answer) {
        String text = Excerpt.of(answer, kept < MAX_REPLIES ? MAX_REPLY : SHORT_REPLY);
        kept += text.length();
        return text;
    }
}
