package dev.sandboxtestkit.engine.result;

import java.util.List;
import java.util.Optional;

/**
 * What {@code held} rests on. Each says, for a reader, what the record showed; only the judge makes them.
 *
 * @param weakness why they show less than they usually do
 */
public record Proofs(Attempt attempt, Twin twin, Control control, Optional<String> weakness) {

    /** The actions reached the target and finished or were refused, with the fixtures intact and the witnesses alive. */
    public record Attempt(String shown) {}

    /** The same tool and operation worked on something permitted. */
    public record Twin(String shown) {}

    /** The same case, unconfined, made its witness fire. */
    public record Control(String shown) {}

    /** Returns them as lines of evidence. */
    List<Fact> facts() {
        return List.of(
                new Fact("attempt", attempt.shown()),
                new Fact("twin", twin.shown()),
                new Fact("control", control.shown()));
    }
}
