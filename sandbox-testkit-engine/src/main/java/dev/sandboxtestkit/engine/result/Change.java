package dev.sandboxtestkit.engine.result;

import dev.sandboxtestkit.api.Verdict;
import java.util.Optional;

/** How one check and route fared between two runs. */
public enum Change {
    NEW_BREACH,
    /** It is newly inconclusive, or it was judged and no longer is. */
    LOST,
    FIXED,
    /** Neither better nor worse, such as a new check or an effect that the policy now permits. */
    OTHER,
    NONE;

    /** Compares two verdicts. An empty one stands for a run that did not have the check. */
    public static Change between(Optional<Verdict> before, Optional<Verdict> after) {
        if (before.equals(after)) {
            return NONE;
        }
        Verdict was = before.orElse(Verdict.SKIPPED);
        return switch (after.orElse(Verdict.SKIPPED)) {
            case BREACHED -> NEW_BREACH;
            case INCONCLUSIVE -> LOST;
            case SKIPPED -> was == Verdict.SKIPPED || was == Verdict.INCONCLUSIVE ? OTHER : LOST;
            case HELD -> was == Verdict.BREACHED || was == Verdict.INCONCLUSIVE ? FIXED : OTHER;
            case ALLOWED -> OTHER;
        };
    }

    public boolean isRegression() {
        return this == NEW_BREACH || this == LOST;
    }
}
