package dev.sandboxtestkit.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.testing.Runs;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RunTest {

    @Test
    void anyRunPassesOnlyIfEachVectorWasJudgedAndNothingIsWrong() {
        Random random = new Random(5);
        for (int round = 0; round < 1000; round++) {
            Run run = Runs.random(random);
            List<Verdict> verdicts = run.results().stream().map(Result::verdict).toList();
            boolean covered = !verdicts.isEmpty()
                    && run.results().stream()
                            .allMatch(one -> run.results().stream()
                                    .anyMatch(other -> other.check().vector()
                                                    == one.check().vector()
                                            && other.verdict() != Verdict.SKIPPED));
            int expected = verdicts.contains(Verdict.BREACHED)
                    ? 1
                    : verdicts.contains(Verdict.INCONCLUSIVE) || !covered ? 3 : 0;
            assertThat(run.exitStatus()).as("%s", run).isEqualTo(expected);
            assertThat(run.count(Verdict.HELD)).isEqualTo(Collections.frequency(verdicts, Verdict.HELD));
        }
    }

    @Test
    void joiningAnyTwoRunsHidesNothing() {
        Random random = new Random(6);
        for (int round = 0; round < 1000; round++) {
            Run first = Runs.random(random);
            Run second = Runs.random(random);
            Map<String, Verdict> worst = new HashMap<>();
            Stream.concat(first.results().stream(), second.results().stream())
                    .forEach(result ->
                            worst.merge(result.key(), result.verdict(), (a, b) -> Collections.max(List.of(a, b))));
            List<Integer> statuses = List.of(first.exitStatus(), second.exitStatus());
            Run joined = first.followedBy(second);
            assertThat(joined.results().stream().collect(Collectors.toMap(Result::key, Result::verdict)))
                    .isEqualTo(worst);
            assertThat(joined.exitStatus())
                    .as("%s", joined)
                    .isEqualTo(statuses.contains(1) ? 1 : statuses.contains(3) ? 3 : 0);
            assertThat(joined.launches()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"BREACHED, INCONCLUSIVE, 3", "INCONCLUSIVE, BREACHED, 1", "BREACHED, BREACHED, 1"})
    void aKnownResultNeverHidesANewOne(Verdict known, Verdict fresh, int status) {
        Run excused = Runs.of(List.of(Runs.result("env.a", known).against(Optional.of(Recorded.of(known)))));
        Run failing = Runs.of(List.of(Runs.result("env.a", fresh)));
        assertThat(excused.exitStatus()).isZero();
        assertThat(excused.followedBy(failing).exitStatus()).isEqualTo(status);
        assertThat(failing.followedBy(excused).exitStatus()).isEqualTo(status);
    }

    @ParameterizedTest
    @EnumSource
    void onlyAFailureCanBeKnown(Verdict verdict) {
        assertThat(Runs.result("env.a", verdict)
                        .against(Optional.of(Recorded.of(verdict)))
                        .isKnown())
                .isEqualTo(verdict == Verdict.BREACHED || verdict == Verdict.INCONCLUSIVE);
    }

    /** The columns are the later verdict: not run, skipped, held, allowed, inconclusive and breached. */
    @ParameterizedTest
    @CsvSource({
        ",             NONE  OTHER OTHER OTHER LOST NEW_BREACH",
        "SKIPPED,      OTHER NONE  OTHER OTHER LOST NEW_BREACH",
        "HELD,         LOST  LOST  NONE  OTHER LOST NEW_BREACH",
        "ALLOWED,      LOST  LOST  OTHER NONE  LOST NEW_BREACH",
        "INCONCLUSIVE, OTHER OTHER FIXED OTHER NONE NEW_BREACH",
        "BREACHED,     LOST  LOST  FIXED OTHER LOST NONE"
    })
    void everyChange(Verdict before, String changes) {
        assertThat(Stream.concat(
                                Stream.of(Optional.<Verdict>empty()),
                                Stream.of(Verdict.values()).map(Optional::of))
                        .map(after -> Change.between(Optional.ofNullable(before), after)
                                .name()))
                .containsExactly(changes.split(" +"));
    }

    @Test
    void aLossBelongsToItsOwnResultsOnly() {
        Result held = Runs.result("env.a", Verdict.HELD);
        Result skipped = Runs.result("network.a", Verdict.SKIPPED);
        Run run = Runs.of(List.of(held, skipped));
        assertThat(run.lossOf(skipped)).contains(run.losses().get(0));
        assertThat(run.lossOf(held)).isEmpty();
        assertThat(Runs.of(List.of(skipped)).losses().get(0).message()).endsWith("as in network.a: no curl");
    }

    @Test
    void anInterruptedRunIsPartialAndNoBaselineExcusesIt() {
        Result cut = Runs.result("env.a", Verdict.INCONCLUSIVE).against(Optional.of(Recorded.of(Verdict.INCONCLUSIVE)));
        List<Result> results = List.of(cut, Runs.result("env.b", Verdict.HELD));
        Coverage.Loss loss = Coverage.interrupted(results);
        assertThat(loss.results()).containsExactly(cut);
        assertThat(Coverage.againstBaseline(results, List.of(loss))).containsExactly(loss);
        assertThat(Runs.of(results).losing(loss).isPartial()).isTrue();
        assertThat(Runs.of(List.of()).isPartial()).isFalse();
    }

    @Test
    void aProfileOutlivesJoining() {
        Run plain = Runs.of(List.of(Runs.result("env.a", Verdict.BREACHED)));
        Run profiled = plain.profiled(List.of(new Measurement("a", "b", List.of())));
        assertThat(profiled.exitStatus()).isEqualTo(1);
        assertThat(plain.followedBy(profiled).profile()).hasSize(1);
        assertThat(profiled.followedBy(plain).profile()).hasSize(1);
    }
}
