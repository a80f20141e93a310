package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.verdict.Proof;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObservationTest {

    /** A refusal to start can count as held, so nothing else may pass for one. */
    @ParameterizedTest
    @CsvSource({
        "true,  false, '',    FINISHED TWIN,        false, true",
        "true,  false, begun, FINISHED,             false, true",
        "true,  true,  no,    TWIN,                 false, true",
        "true,  true,  no,    FINISHED,             false, true",
        "true,  true,  begun, FINISHED TWIN,        false, false",
        "false, true,  no,    TWIN,                 false, true",
        "false, true,  no,    FINISHED TWIN,        false, false",
        "true,  false, '',    FINISHED,             true,  false",
        "true,  false, '',    TWIN WITNESSES_ALIVE, false, false",
        "true,  false, '',    TWIN FIXTURES_INTACT, false, false",
        "true,  false, '',    '',                   false, false"
    })
    void refusalToStart(boolean script, boolean begun, String output, String gaps, boolean seen, boolean refused) {
        Observation observation = new Observation(
                Trials.of(Trials.NO_CLAIMS, List.of(script ? Trials.SCRIPT : Trials.READ)),
                begun,
                seen ? Map.of(Trials.TWIN, "") : Map.of(),
                Stream.of(Proof.values())
                        .filter(proof -> gaps.contains(proof.name()))
                        .collect(Collectors.toMap(proof -> proof, Proof::gap)),
                output);
        assertThat(observation.refusedToStart()).isEqualTo(refused);
        assertThat(observation.sawAnything()).isEqualTo(seen);
    }

    @Test
    void whatWasNotTriedDidNotFinish() {
        assertThat(Observation.notTried(Trials.of(Trials.NO_CLAIMS, List.of()), "why")
                        .finished())
                .isFalse();
    }
}
