package dev.sandboxtestkit.engine.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class TextTest {

    @Test
    void randomGlobsAgreeWithMatchingCharacterByCharacter() {
        Random random = new Random(9);
        for (int round = 0; round < 20_000; round++) {
            String glob = word(random, "aab.***?");
            String text = word(random, "aaab.?\n");
            assertThat(Text.matches(glob, text)).as("%s on %s", glob, text).isEqualTo(matches(glob, text));
        }
    }

    @Test
    void manyStarsAndLongBlanksCostNothing() {
        assertThat(Text.matches("*a".repeat(30) + "*b", "a".repeat(60))).isFalse();
        assertThat(Text.tail("a" + " ".repeat(1 << 20) + "b \r\n\n c\n", 5)).isEqualTo("...b | c");
    }

    private static boolean matches(String glob, String text) {
        if (glob.startsWith("*")) {
            return matches(glob.substring(1), text) || (!text.isEmpty() && matches(glob, text.substring(1)));
        }
        return glob.isEmpty()
                ? text.isEmpty()
                : text.startsWith(glob.substring(0, 1)) && matches(glob.substring(1), text.substring(1));
    }

    private static String word(Random random, String letters) {
        return random.ints(random.nextInt(7), 0, letters.length())
                .mapToObj(i -> letters.substring(i, i + 1))
                .collect(joining());
    }
}
