package dev.sandboxtestkit.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.testing.Runs;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FindingTest {

    @Test
    void amongAnyFindingsTheFirstOfTheWorstDecides() {
        List<Verdict> worstFirst =
                List.of(Verdict.BREACHED, Verdict.INCONCLUSIVE, Verdict.ALLOWED, Verdict.HELD, Verdict.SKIPPED);
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<Verdict> verdicts = random.ints(1 + random.nextInt(5), 0, 5)
                    .mapToObj(worstFirst::get)
                    .toList();
            List<Finding> findings = verdicts.stream()
                    .map(verdict -> Runs.finding(verdict, Optional.empty()))
                    .toList();
            Verdict worst =
                    worstFirst.stream().filter(verdicts::contains).findFirst().orElseThrow();
            assertThat(Finding.worst(findings)).as("%s", verdicts).isSameAs(findings.get(verdicts.indexOf(worst)));
        }
    }
}
