package dev.sandboxtestkit.engine.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {

    @ParameterizedTest
    @CsvSource({"secret, #", "a secret, a #", "secret b, # b", "secrets-too, #", "secre, secre", "'', ''"})
    void aValueIsReplacedWhereverItStands(String text, String expected) {
        for (int others : List.of(0, 1000)) {
            List<String> values = Stream.concat(
                            Stream.of("secret", "secrets-too"),
                            IntStream.range(0, others).mapToObj(n -> "other-" + n))
                    .toList();
            assertThat(new Transcript(values).redact(text))
                    .isEqualTo(expected.replace("#", "[value from the target file]"));
        }
    }
}
