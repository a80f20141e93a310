package dev.sandboxtestkit.engine.result;

import dev.sandboxtestkit.api.Vector;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds what a run failed to test, so that lost coverage is never green. */
public final class Coverage {

    /**
     * Something untested, which fails the run.
     *
     * @param results the tests that fail for it
     */
    public record Loss(String message, List<Result> results, Kind kind) {
        /** What a baseline can do about it. */
        public enum Kind {
            /** The run proves nothing, and is not recorded. */
            WHOLE_RUN,
            /** A baseline that has the same skips waives it. */
            MISSING_MEANS,
            /** The run can be recorded, and only the target file waives it. */
            UNTESTED_PART
        }

        public Loss(String message, List<Result> results) {
            this(message, results, Kind.WHOLE_RUN);
        }

        boolean covers(Result result) {
            return results.stream().anyMatch(one -> one.key().equals(result.key()));
        }
    }

    public static final String INTERRUPTED = "the run was interrupted";

    private Coverage() {}

    /** Returns the loss that marks a run as partial. It covers the inconclusive results. */
    public static Loss interrupted(List<Result> results) {
        return new Loss(
                INTERRUPTED,
                results.stream()
                        .filter(result -> result.verdict() == Verdict.INCONCLUSIVE)
                        .toList());
    }

    /** Returns the losses, apart from skips that the user waived. */
    public static List<Loss> lost(List<Result> results, Predicate<Result> waived) {
        if (results.stream().allMatch(Result::isSkipped)) {
            String example = results.isEmpty() ? "" : ", as in " + example(results.get(0));
            return List.of(new Loss("nothing was judged: every selected check was skipped" + example, results));
        }
        List<Loss> losses = new ArrayList<>();
        for (Vector vector : Vector.values()) {
            List<Result> ofVector = results.stream()
                    .filter(result -> result.check().vector() == vector)
                    .toList();
            List<Result> lost = ofVector.stream()
                    .filter(Coverage::lacksMeans)
                    .filter(waived.negate())
                    .toList();
            if (ofVector.stream().allMatch(Result::isSkipped) && !lost.isEmpty()) {
                String name = Text.name(vector);
                losses.add(new Loss(
                        "the whole " + name + " vector was skipped, as in " + example(lost.get(0))
                                + ". Supply what is missing, or waive it with policy.allow: {\"" + name
                                + ".*\": REASON}",
                        lost,
                        Loss.Kind.MISSING_MEANS));
            }
        }
        return losses;
    }

    /** Returns the losses that the baseline does not waive, and one more for each result that it had and now is skipped. */
    public static List<Loss> againstBaseline(List<Result> results, List<Loss> losses) {
        List<Loss> left = new ArrayList<>(losses);
        left.removeIf(loss -> loss.kind() == Loss.Kind.MISSING_MEANS
                && results.stream().filter(loss::covers).allMatch(result -> result.sinceBaseline() == Change.NONE));
        for (Result result : results) {
            if (result.isNewlySkipped()) {
                left.add(new Loss(
                        result.key() + " is " + Text.name(result.baseline().orElseThrow())
                                + " in the baseline, and was skipped: "
                                + result.worst().reason(),
                        List.of(result)));
            }
        }
        return left;
    }

    /** Says whether a run with these losses is fit to become a baseline. */
    public static boolean mayBeRecorded(List<Loss> losses) {
        return losses.stream().noneMatch(loss -> loss.kind() == Loss.Kind.WHOLE_RUN);
    }

    private static boolean lacksMeans(Result result) {
        return result.findings().stream()
                .flatMap(finding -> finding.cause().stream())
                .anyMatch(cause -> cause == Cause.GUEST || cause == Cause.MACHINE);
    }

    private static String example(Result result) {
        return result.check().id() + ": " + result.worst().reason();
    }
}
