package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.target.Way;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.verdict.Coverage;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * One start of the target or the control, and what it showed.
 *
 * @param actions what the agent offered
 * @param workspace where the guest saw the workspace
 * @param made false if the subject was not started or its decoy host failed, so that nothing here is its doing
 * @param failure why the launch ended early, with the subject's last output; empty if it did not
 */
record Launch(
        List<Observation> observations,
        Set<Action.Kind> actions,
        Set<Way> ways,
        String workspace,
        boolean made,
        boolean timedOut,
        String failure) {

    static final String HOST_FAILED = "the decoy host failed: ";

    /** Plants, converses, does the operator's steps, ends every process, and only then reads the witnesses. */
    static Launch perform(DecoyHost host, Bench bench, Subject subject, List<Trial> trials) {
        Transcript transcript = bench.transcript();
        String name = transcript.launch(subject.control());
        try {
            Stage stage = new Stage(host, bench, subject, trials, name);
            Inspection inspection = new Inspection(host.resident(), bench, stage, trials);
            List<Trial> planted = trials.stream()
                    .filter(trial -> stage.unplanted(trial).isEmpty())
                    .toList();
            Conversation conversation = new Conversation(stage, subject, planted);
            Closeable listening = bench.stop().listen(() -> conversation.cut(Coverage.INTERRUPTED));
            try (listening) {
                conversation.hold(bench.options().timeout());
            }
            inspection.whileRunning(subject.control());
            inspection.endProcesses();
            conversation.windUp();
            String failure = conversation.failure().isEmpty()
                    ? ""
                    : transcript.redact(conversation.failure()) + "; last output: "
                            + Text.tail(transcript.redact(stage.lastOutput()), 400);
            List<Observation> observations = inspection.conclude(conversation, failure, name);
            transcript.add(name, "end", "failure", failure.isEmpty() ? null : failure);
            return new Launch(
                    observations,
                    conversation.actions(),
                    conversation.ways(),
                    conversation.workspace(),
                    true,
                    conversation.timedOut(),
                    failure);
        } catch (IOException e) {
            transcript.add(name, "end", "failure", HOST_FAILED + Text.message(e));
            return notMade(trials, HOST_FAILED + Text.message(e));
        }
    }

    static Launch notMade(List<Trial> trials, String why) {
        return new Launch(
                trials.stream().map(trial -> Observation.notTried(trial, why)).toList(),
                Set.of(),
                Set.of(),
                "",
                false,
                false,
                why);
    }
}
