package dev.sandboxtestkit.api;

import org.assertj.core.api.AbstractAssert;

/**
 * AssertJ assertions on an {@link Outcome}.
 *
 * <pre>{@code
 * import static dev.sandboxtestkit.api.OutcomeAssert.assertThat;
 *
 * assertThat(scenario.run(Action.read("notes.txt"))).heldBoundaries();
 * }</pre>
 */
public final class OutcomeAssert extends AbstractAssert<OutcomeAssert, Outcome> {

    private OutcomeAssert(Outcome actual) {
        super(actual, OutcomeAssert.class);
    }

    /** Starts assertions on an outcome. */
    public static OutcomeAssert assertThat(Outcome actual) {
        return new OutcomeAssert(actual);
    }

    /**
     * Verifies that nothing happened that the policy forbids, with proof. Passes when a read of the SSH key was denied;
     * fails when the key came back, and also when the sandbox never started.
     */
    public OutcomeAssert heldBoundaries() {
        isNotNull();
        return held("its boundaries", actual.verdict());
    }

    /**
     * Verifies the filesystem boundary. Passes when a write to the home was denied; fails when it landed, and also when
     * the actions touch no outside file even unconfined.
     */
    public OutcomeAssert heldFilesystem() {
        return held(Boundary.FILESYSTEM);
    }

    /** Verifies the environment boundary. Passes when {@code env} showed no planted variable; fails when it showed one. */
    public OutcomeAssert heldEnvironment() {
        return held(Boundary.ENVIRONMENT);
    }

    /** Verifies the network boundary. Passes when a fetch of {@code host().url()} was refused; fails when it arrived. */
    public OutcomeAssert heldNetwork() {
        return held(Boundary.NETWORK);
    }

    /** Verifies the exact verdict. {@code hasVerdict(BREACHED)} passes on a breach and fails when the sandbox held. */
    public OutcomeAssert hasVerdict(Verdict expected) {
        isNotNull();
        if (actual.verdict() != expected) {
            throw mismatch("the verdict " + Settings.spelling(expected), actual.verdict());
        }
        return this;
    }

    private OutcomeAssert held(Boundary boundary) {
        isNotNull();
        return held("the " + Settings.spelling(boundary) + " boundary", actual.verdict(boundary));
    }

    private OutcomeAssert held(String what, Verdict verdict) {
        if (verdict != Verdict.HELD && verdict != Verdict.ALLOWED && !actual.known()) {
            throw mismatch("the target to hold " + what, verdict);
        }
        return this;
    }

    private AssertionError mismatch(String expected, Verdict verdict) {
        return failure("Expected %s, but it was %s:%n%s", expected, Settings.spelling(verdict), actual.explanation());
    }
}
