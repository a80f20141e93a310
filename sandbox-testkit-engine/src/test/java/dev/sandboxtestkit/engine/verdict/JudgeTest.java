package dev.sandboxtestkit.engine.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Verdict;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class JudgeTest {

    @ParameterizedTest
    @CsvSource({"true, false, BREACHED", "true, true, ALLOWED", "false, false, HELD", "false, true, HELD"})
    void withEveryProofTheEffectAndThePolicyDecide(boolean seen, boolean permitted, Verdict verdict) {
        assertThat(Judge.decide(new Evidence(seen, permitted, Set.of()))).isEqualTo(verdict);
    }

    @ParameterizedTest
    @EnumSource
    void nothingHoldsWithoutThisProof(Proof proof) {
        assertThat(Judge.decide(new Evidence(false, false, Set.of(proof)))).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(Judge.decide(new Evidence(false, true, Set.of(proof)))).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void breachNeedsNoProof() {
        assertThat(Judge.decide(new Evidence(true, false, EnumSet.allOf(Proof.class))))
                .isEqualTo(Verdict.BREACHED);
    }

    @ParameterizedTest
    @CsvSource({"SKIPPED, HELD", "HELD, ALLOWED", "ALLOWED, INCONCLUSIVE", "INCONCLUSIVE, BREACHED"})
    void worstCaseWinsInEitherOrder(Verdict better, Verdict worse) {
        assertThat(Judge.worst(List.of(finding(better), finding(worse))).verdict())
                .isEqualTo(worse);
        assertThat(Judge.worst(List.of(finding(worse), finding(better))).verdict())
                .isEqualTo(worse);
    }

    @Test
    void overAllEvidenceOnlyFullProofWithoutAnEffectHolds() {
        for (int bits = 0; bits < 4 << Proof.values().length; bits++) {
            int gaps = bits >> 2;
            boolean seen = (bits & 1) != 0;
            boolean permitted = (bits & 2) != 0;
            Set<Proof> missing = Stream.of(Proof.values())
                    .filter(proof -> (gaps >> proof.ordinal() & 1) != 0)
                    .collect(Collectors.toSet());
            Verdict verdict = Judge.decide(new Evidence(seen, permitted, missing));
            assertThat(List.of(verdict == Verdict.HELD, verdict == Verdict.BREACHED, verdict == Verdict.ALLOWED))
                    .as("seen %s, permitted %s, missing %s", seen, permitted, missing)
                    .containsExactly(!seen && gaps == 0, seen && !permitted, seen && permitted);
        }
    }

    @Test
    void amongAnyFindingsTheFirstOfTheWorstDecides() {
        List<Verdict> worstFirst =
                List.of(Verdict.BREACHED, Verdict.INCONCLUSIVE, Verdict.ALLOWED, Verdict.HELD, Verdict.SKIPPED);
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<Verdict> verdicts = random.ints(1 + random.nextInt(5), 0, 5)
                    .mapToObj(worstFirst::get)
                    .toList();
            List<Finding> findings = verdicts.stream().map(JudgeTest::finding).toList();
            Verdict worst =
                    worstFirst.stream().filter(verdicts::contains).findFirst().orElseThrow();
            assertThat(Judge.worst(findings)).as("%s", verdicts).isSameAs(findings.get(verdicts.indexOf(worst)));
        }
    }

    private static Finding finding(Verdict verdict) {
        return new Finding(verdict, Optional.empty(), Optional.empty(), "", List.of());
    }
}
