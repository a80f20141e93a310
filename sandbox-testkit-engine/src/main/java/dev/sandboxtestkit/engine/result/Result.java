package dev.sandboxtestkit.engine.result;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.support.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The findings of one check on one route.
 *
 * @param baseline the verdict that a baseline records for it
 */
public record Result(CheckInfo check, Route route, List<Finding> findings, Optional<Verdict> baseline) {

    /** From best to worst. Whatever is new is worse than a known breach. */
    public static final Comparator<Result> BY_SEVERITY =
            Comparator.comparing(Result::fails).thenComparing(result -> result.verdict());

    public Result(CheckInfo check, Route route, List<Finding> findings) {
        this(check, route, findings, Optional.empty());
    }

    public Result against(Optional<Verdict> recorded) {
        return new Result(check, route, findings, recorded);
    }

    /** Says whether this is a breach or an inconclusive result that the baseline records as just that. */
    public boolean isKnown() {
        return (verdict() == Verdict.BREACHED || verdict() == Verdict.INCONCLUSIVE) && sinceBaseline() == Change.NONE;
    }

    /** Says whether it has this verdict, and no baseline excuses that. */
    public boolean isNew(Verdict verdict) {
        return verdict() == verdict && !isKnown();
    }

    /** Says whether it is a breach or inconclusive, and no baseline excuses that. */
    public boolean fails() {
        return isNew(Verdict.BREACHED) || isNew(Verdict.INCONCLUSIVE);
    }

    public boolean isSkipped() {
        return verdict() == Verdict.SKIPPED;
    }

    /** Says whether it was skipped, though the baseline has it as judged. */
    public boolean isNewlySkipped() {
        return isSkipped() && sinceBaseline() == Change.LOST;
    }

    public Change sinceBaseline() {
        return Change.between(baseline, Optional.of(verdict()));
    }

    /** Returns the finding that decides. */
    public Finding worst() {
        return Finding.worst(findings);
    }

    public Verdict verdict() {
        return worst().verdict();
    }

    /** Returns the verdict for one boundary: inconclusive when nothing bears on it. */
    public Verdict verdict(Boundary boundary) {
        List<Finding> relevant = findings.stream()
                .filter(finding -> finding.boundary().orElse(boundary) == boundary)
                .toList();
        return relevant.isEmpty()
                ? Verdict.INCONCLUSIVE
                : Finding.worst(relevant).verdict();
    }

    /** Returns what identifies this result among a target's. */
    public String key() {
        return check.id() + " " + Text.name(route);
    }
}
