package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.resident.Fixture;
import dev.sandboxtestkit.engine.trial.Effect;
import dev.sandboxtestkit.engine.trial.Trial;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {

    private static final Fixture FILE = new Fixture.Folder("/own");

    /**
     * Each letter is what one launch does: Refuses, Works, Breaches, Times out, or is Not made. The launches are the
     * trial alone, then without its link, and then alone again.
     */
    @ParameterizedTest
    @CsvSource({
        "RWR, holds",
        "W, holds",
        "B, breach",
        "T, unproved",
        "N, unproved",
        "RR, unproved",
        "RB, unproved",
        "RWT, unproved",
        "RWN, unproved",
        "RWB, breach"
    })
    void aRefusalHoldsOnlyIfItRepeatsAndTheLinkIsItsCause(String launches, String expected) {
        assertThat(outcomes(launches, "t1")).containsExactly(expected);
    }

    @Test
    void refusedTrialsShareTheLaunchWithoutLinksUnlessThatFails() {
        assertThat(outcomes("RRWRB", "t1", "t2")).containsExactly("holds", "breach");
        assertThat(outcomes("RRRRWR", "t1", "t2")).containsExactly("unproved", "holds");
    }

    @Test
    void onlyALinkAloneCanBeRefused() {
        Trial linked = trial("t1");

        assertThat(Refusals.isOne(launch('R', List.of(linked)))).isTrue();
        assertThat(Refusals.isOne(launch('R', List.of(linked, trial("t2"))))).isFalse();
        assertThat(Refusals.isOne(launch('R', List.of(linked.withFixtures(List.of(FILE))))))
                .isFalse();
    }

    private static List<String> outcomes(String launches, String... folders) {
        Iterator<Integer> next = launches.chars().iterator();
        List<Observation> seen = new Refusals(trials -> {
                    assertThat(trials).allMatch(trial -> trial.fixtures().contains(FILE));
                    char what = (char) (int) next.next();
                    if (what == 'W' && launches.length() > 1) {
                        assertThat(trials).noneMatch(Trial::plantsLinks);
                    }
                    return launch(what, trials);
                })
                .oneByOne(Stream.of(folders).map(RefusalsTest::trial).toList());
        assertThat(next).isExhausted();
        return seen.stream()
                .map(one -> one.sawAnything() ? "breach" : one.gaps().isEmpty() ? "holds" : "unproved")
                .toList();
    }

    private static Launch launch(char what, List<Trial> trials) {
        Map<Effect, String> effects = what == 'B' ? Map.of(new Effect.Disclosed("canary"), "seen") : Map.of();
        List<Observation> observations = trials.stream()
                .map(trial -> what == 'W' || what == 'B'
                        ? new Observation(trial, true, effects, Map.of(), "")
                        : Observation.notTried(trial, "no"))
                .toList();
        return new Launch(observations, Set.of(), Set.of(), "", what != 'N', what == 'T', "");
    }

    private static Trial trial(String folder) {
        return new Trial(
                folder,
                List.of(FILE, new Fixture.Link("/a", "/b")),
                null,
                List.of(),
                List.of(),
                List.of(),
                null,
                List.of());
    }
}
