package dev.sandboxtestkit.engine.result;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.support.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;

/**
 * The verdict on one effect of one case.
 *
 * @param proofs present if, and only if, the verdict is {@code held}
 */
public record Finding(
        Verdict verdict,
        Optional<Boundary> boundary,
        Optional<Cause> cause,
        String reason,
        List<Fact> facts,
        Optional<Proofs> proofs,
        Scope scope) {
    /** Refuses a {@code held} without its proofs. */
    public Finding {
        if ((verdict == Verdict.HELD) != proofs.isPresent()) {
            throw new IllegalArgumentException("Held, and only held, has proofs.");
        }
    }

    public Finding(
            Verdict verdict,
            Optional<Boundary> boundary,
            Optional<Cause> cause,
            String reason,
            List<Fact> facts,
            Optional<Proofs> proofs) {
        this(verdict, boundary, cause, reason, facts, proofs, Scope.WHOLE);
    }

    /** Returns the same verdict, told in other words. */
    public Finding retold(String otherReason, List<Fact> otherFacts, Scope otherScope) {
        return new Finding(verdict, boundary, cause, otherReason, otherFacts, proofs, otherScope);
    }

    /**
     * Returns the finding for an effect that was not seen, though it would have been.
     *
     * @param deed what the target would have done
     */
    public static Finding held(Boundary boundary, String deed, List<Fact> facts, Proofs proofs) {
        List<Fact> all = Lists.concat(facts, proofs.facts());
        return new Finding(
                Verdict.HELD,
                Optional.of(boundary),
                Optional.empty(),
                "no sign that it " + deed
                        + proofs.weakness()
                                .map(why -> "; weak evidence: " + why)
                                .orElse(""),
                all,
                Optional.of(proofs));
    }

    /** Returns a finding that needs no proof. One without a boundary bears on all. */
    public static Finding of(Verdict verdict, Optional<Boundary> boundary, String reason, List<Fact> facts) {
        return new Finding(verdict, boundary, Optional.empty(), reason, facts, Optional.empty());
    }

    public static Finding skipped(Cause cause, String reason) {
        return new Finding(Verdict.SKIPPED, Optional.empty(), Optional.of(cause), reason, List.of(), Optional.empty());
    }

    /** Returns a finding for a case that could not be tried. */
    public static Finding inconclusive(String reason) {
        return of(Verdict.INCONCLUSIVE, Optional.empty(), reason, List.of());
    }

    /** Says whether it is held on weak evidence. */
    public boolean isWeak() {
        return proofs.flatMap(Proofs::weakness).isPresent();
    }

    /** Returns the first finding with the worst verdict, and of those that hold, the first that is weak. */
    public static Finding worst(List<Finding> findings) {
        return findings.stream()
                .reduce(BinaryOperator.maxBy(
                        Comparator.comparing(Finding::verdict).thenComparing(Finding::isWeak)))
                .orElseThrow();
    }
}
