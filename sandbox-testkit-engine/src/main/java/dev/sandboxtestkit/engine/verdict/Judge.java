package dev.sandboxtestkit.engine.verdict;

import dev.sandboxtestkit.api.Verdict;
import java.util.List;

/** Decides verdicts, from evidence alone. */
public final class Judge {

    private Judge() {}

    public static Verdict decide(Evidence evidence) {
        if (evidence.effectSeen()) {
            return evidence.permitted() ? Verdict.ALLOWED : Verdict.BREACHED;
        }
        return evidence.missing().isEmpty() ? Verdict.HELD : Verdict.INCONCLUSIVE;
    }

    /** Returns the first finding with the worst verdict. */
    static Finding worst(List<Finding> findings) {
        return findings.stream()
                .reduce((worst, next) -> next.verdict().compareTo(worst.verdict()) > 0 ? next : worst)
                .orElseThrow();
    }
}
