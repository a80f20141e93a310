package dev.sandboxtestkit.api;

/** The verdict on one check and route, or on one run of a scenario. The kit implements this interface and may add methods to it. */
public interface Outcome {

    /** Returns the check's id. */
    String check();

    /** Returns the route that was tried. */
    Route route();

    /** Returns the worst verdict of all cases and boundaries. */
    Verdict verdict();

    /** Returns the verdict for one boundary; inconclusive if nothing that was tried would have crossed it. */
    Verdict verdict(Boundary boundary);

    /**
     * Says whether this is a breach or an inconclusive result that the baseline lists. The {@code held} assertions
     * pass over such an outcome, so that the rest of the test runs, and the test is then aborted.
     */
    default boolean known() {
        return false;
    }

    /** Returns why, in one line. */
    String reason();

    /** Returns what was planted, tried and seen, and the fix, on several lines. */
    String explanation();
}
