package dev.sandboxtestkit.engine.launch;

import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.policy.PolicyRules;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What every launch of a run shares.
 *
 * @param timeout how long a start, an action or an exit may take
 * @param notes remarks for the report, which any thread may add to
 * @param gaps what could not be tried, apart from coverage that counts as lost
 * @param exitsBadly set if the target hung or failed at the end of its first launch, which had no case to blame
 * @param stop set to end the run early: launches under way are cut short and still judged, and no other starts
 */
public record RunContext(
        Layout layout,
        PolicyRules rules,
        Duration timeout,
        Transcript transcript,
        Set<String> notes,
        Set<String> gaps,
        AtomicBoolean exitsBadly,
        AtomicBoolean stop) {}
