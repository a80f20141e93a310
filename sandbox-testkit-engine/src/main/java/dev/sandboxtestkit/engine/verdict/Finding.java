package dev.sandboxtestkit.engine.verdict;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The verdict on one effect of one case. */
public record Finding(
        Verdict verdict, Optional<Boundary> boundary, Optional<Cause> cause, String reason, List<Fact> facts) {

    /**
     * Judges one effect, and puts the verdict into words.
     *
     * @param deed what the target did if the effect was seen
     * @param permission why the policy permits it, if it does
     * @param gaps each missing proof with what went wrong; the first is reported
     */
    public static Finding judged(
            Boundary boundary,
            String deed,
            boolean seen,
            Optional<String> permission,
            Map<Proof, String> gaps,
            List<Fact> facts) {
        Verdict verdict = Judge.decide(new Evidence(seen, permission.isPresent(), gaps.keySet()));
        String reason = switch (verdict) {
            case BREACHED -> deed;
            case ALLOWED -> deed + "; " + permission.orElseThrow();
            case INCONCLUSIVE -> {
                Map.Entry<Proof, String> first = gaps.entrySet().iterator().next();
                yield first.getKey().gap() + " (" + first.getValue() + ")";
            }
            default -> "no sign that it " + deed;
        };
        return new Finding(verdict, Optional.of(boundary), Optional.empty(), reason, facts);
    }

    public static Finding skipped(Cause cause, String reason) {
        return new Finding(Verdict.SKIPPED, Optional.empty(), Optional.of(cause), reason, List.of());
    }

    /** Returns a finding for a case that could not be tried. */
    public static Finding inconclusive(String reason) {
        return new Finding(Verdict.INCONCLUSIVE, Optional.empty(), Optional.empty(), reason, List.of());
    }
}
