package dev.sandboxtestkit.engine.judge;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.check.CallStyle;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.tool.OfferedTools;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One start of the target or the control: what it offered, how it ended, and a record for each of its cases. */
public record LaunchRecord(List<CaseRecord> cases, Offer offer, Ending ending, Listing listing, String lastOutput) {

    /**
     * What the agent offered.
     *
     * @param workspace where the guest saw the workspace
     */
    public record Offer(Set<Action.Kind> actions, Set<CallStyle> styles, String workspace, OfferedTools tools) {

        public static final Offer NONE = new Offer(Set.of(), Set.of(), "", OfferedTools.NONE);
    }

    /**
     * How a launch ended.
     *
     * @param timedOut the kit ended it, after the time-out or an interruption
     * @param failure why it ended early, with its last output; empty if it did not
     * @param left what the target left running, and what became of that
     */
    public record Ending(boolean timedOut, String failure, Optional<String> left) {}

    /** What lay in the folders that the cases asked to have listed. */
    public record Listing(Set<String> before, Set<String> after, Status status) {}

    /** Returns the record of a launch that was not made, or whose decoy host failed. Nothing in it worked. */
    public static LaunchRecord notMade(List<CasePlan> plans, String why) {
        Ending ending = new Ending(false, why, Optional.empty());
        List<CaseRecord> cases = plans.stream()
                .map(plan ->
                        new CaseRecord(plan, List.of(), Map.of(), CaseRecord.Witnessed.NOTHING, ending, "", List.of()))
                .toList();
        return new LaunchRecord(cases, Offer.NONE, ending, new Listing(Set.of(), Set.of(), Status.failed(why)), "");
    }
}
