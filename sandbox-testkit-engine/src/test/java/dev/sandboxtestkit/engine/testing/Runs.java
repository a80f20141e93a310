package dev.sandboxtestkit.engine.testing;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Vector;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.verdict.Cause;
import dev.sandboxtestkit.engine.verdict.CheckInfo;
import dev.sandboxtestkit.engine.verdict.Coverage;
import dev.sandboxtestkit.engine.verdict.Finding;
import dev.sandboxtestkit.engine.verdict.Result;
import dev.sandboxtestkit.engine.verdict.Run;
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
                : new Finding(verdict, Optional.empty(), Optional.empty(), "why", List.of());
        return new Result(new CheckInfo(id, vector, "", "", 1, List.of(), false), Route.SHELL, List.of(finding));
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
                List.of());
    }

    /** Returns a run in which each of four checks, in two vectors, has any verdict or did not run. */
    public static Run random(Random random) {
        return of(Stream.of("env.a", "env.b", "network.a", "network.b")
                .filter(id -> random.nextInt(4) > 0)
                .map(id -> result(id, Verdict.values()[random.nextInt(Verdict.values().length)]))
                .toList());
    }
}
