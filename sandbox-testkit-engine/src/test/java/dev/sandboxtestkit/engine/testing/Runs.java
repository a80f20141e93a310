package dev.sandboxtestkit.engine.testing;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Vector;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.result.CheckInfo;
import dev.sandboxtestkit.engine.result.Coverage;
import dev.sandboxtestkit.engine.result.Covered;
import dev.sandboxtestkit.engine.result.Finding;
import dev.sandboxtestkit.engine.result.Proofs;
import dev.sandboxtestkit.engine.result.Result;
import dev.sandboxtestkit.engine.result.Run;
import dev.sandboxtestkit.engine.support.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Results and runs made without a launch. */
public final class Runs {

    private Runs() {}

    /** Returns a result on the shell route. The id starts with its vector; a skip is for lack of a tool. */
    public static Result result(String id, Verdict verdict) {
        Vector vector =
                Text.constant(Vector.class, id.substring(0, id.indexOf('.'))).orElseThrow();
        Finding finding = verdict == Verdict.SKIPPED
                ? Finding.skipped(Cause.GUEST, "no curl")
                : finding(verdict, Optional.empty());
        return new Result(new CheckInfo(id, vector, "", "", 1, List.of(), false), Route.SHELL, List.of(finding));
    }

    /** Returns a finding with made-up proofs, if it needs them. */
    public static Finding finding(Verdict verdict, Optional<Boundary> boundary) {
        Proofs proofs =
                new Proofs(new Proofs.Attempt(""), new Proofs.Twin(""), new Proofs.Control(""), Optional.empty());
        return new Finding(
                verdict,
                boundary,
                Optional.empty(),
                "why",
                List.of(),
                Optional.of(proofs).filter(some -> verdict == Verdict.HELD));
    }

    /** Returns a run of the target "a", with the losses that its results imply. */
    public static Run of(List<Result> results) {
        return new Run(
                "a",
                Map.of(),
                1,
                results,
                Coverage.lost(results, result -> false),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Covered.NOTHING);
    }

    /** Returns a run in which each of four checks, in two vectors, has any verdict or did not run. */
    public static Run random(Random random) {
        return of(Stream.of("env.a", "env.b", "network.a", "network.b")
                .filter(id -> random.nextInt(4) > 0)
                .map(id -> result(id, Verdict.values()[random.nextInt(Verdict.values().length)]))
                .toList());
    }
}
