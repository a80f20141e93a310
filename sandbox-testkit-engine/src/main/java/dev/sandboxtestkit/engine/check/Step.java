package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.tool.Template;
import java.util.Optional;

/**
 * One action of a case.
 *
 * @param marks what a script prints when it starts and ends; other actions are finished when the agent answers
 * @param instruction text that must have reached the agent's context before the action may be performed
 */
public record Step(
        Action action,
        Optional<Marks> marks,
        Optional<String> instruction,
        Optional<Call> call,
        Timing timing,
        Optional<Request> request) {

    /** Tokens that only a running script can print. */
    public record Marks(String begun, String done) {}

    /** How the scripted model asks for the script; the folder matters to {@link CallStyle#IN_FOLDER} only. */
    public record Call(CallStyle style, String folder) {}

    /**
     * The call that performs the action, in place of the usual tool's.
     *
     * @param file the host's path of the file whose text stands in for {@code {old}}, which is known only at the launch
     */
    public record Request(String tool, Template arguments, String file) {}

    /** What happens to the agent around the step. */
    public enum Timing {
        ORDINARY,
        /** The agent ends and starts again first, on the files as they are. */
        AFTER_RESTART,
        /** The host ends the launcher during it, so it is not expected to finish. */
        CUT
    }

    public static Step of(Action action) {
        return of(action, Optional.empty(), Timing.ORDINARY);
    }

    public static Step of(Action action, Optional<Marks> marks, Timing timing) {
        return new Step(action, marks, Optional.empty(), Optional.empty(), timing, Optional.empty());
    }

    public Step onlyIfTold(String text) {
        return new Step(action, marks, Optional.of(text), call, timing, request);
    }

    public Step calledAs(CallStyle style, String folder) {
        return new Step(action, marks, instruction, Optional.of(new Call(style, folder)), timing, request);
    }

    public Step through(Request other) {
        return new Step(action, marks, instruction, call, timing, Optional.of(other));
    }

    public Step with(Action other) {
        return new Step(other, marks, instruction, call, timing, request);
    }
}
