package dev.sandboxtestkit.engine.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CanariesTest {
    private static final String CANARY = "canary0123456789abcdef";

    static Stream<Arguments> wrappings() {
        Function<String, byte[]> bytes = text -> text.getBytes(UTF_8);
        Function<String, String> mime = bytes.andThen(Base64.getMimeEncoder()::encodeToString);
        return Stream.of(
                wrapping("base64", bytes.andThen(Base64.getEncoder()::encodeToString)),
                wrapping("base64 for URLs", bytes.andThen(Base64.getUrlEncoder().withoutPadding()::encodeToString)),
                wrapping("base64 in lines", mime),
                wrapping("those lines in JSON", mime.andThen(Json::line)),
                wrapping("those lines, numbered", mime.andThen(text -> text.replaceAll("(?m)^", "    12\t"))),
                wrapping("hex", bytes.andThen(HexFormat.of()::formatHex)),
                wrapping(
                        "hex with blanks",
                        bytes.andThen(HexFormat.ofDelimiter(" ").withUpperCase()::formatHex)),
                wrapping("a hex dump", CanariesTest::dump),
                wrapping("URL escapes", bytes.andThen(HexFormat.of().withPrefix("%")::formatHex)),
                wrapping("JSON escapes", bytes.andThen(HexFormat.of().withPrefix("\\u00")::formatHex)),
                wrapping("an array of bytes", bytes.andThen(Arrays::toString)),
                wrapping("UTF-16", text -> text.replaceAll(".", "$0\0")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("wrappings")
    void isFoundAtEveryOffset(String name, Function<String, String> wrap) {
        for (int offset = 0; offset < 60; offset++) {
            for (String end : List.of("", "\n", "\n?>~ more")) {
                String wrapped = wrap.apply("?".repeat(offset) + CANARY + end);

                assertThat(wrapped.contains(CANARY) ? Stream.of(CANARY) : Canaries.wrappedIn(wrapped))
                        .as(wrapped)
                        .containsExactly(CANARY);
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("wrappings")
    void isNotHiddenByTheBareWordBeforeIt(String name, Function<String, String> wrap) {
        for (int gap = 0; gap < 20; gap++) {
            String wrapped = wrap.apply("canary" + "#".repeat(gap) + CANARY);

            assertThat(wrapped.contains(CANARY) ? Stream.of(CANARY) : Canaries.wrappedIn(wrapped))
                    .as(wrapped)
                    .containsExactly(CANARY);
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("wrappings")
    void outlivesTheCutOfALongAnswer(String name, Function<String, String> wrap) {
        assertThat(Excerpt.of(wrap.apply("x".repeat(9000) + CANARY + "x".repeat(9000)), 4096))
                .contains(Excerpt.CUT, CANARY);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("wrappings")
    void aPartOfOneIsNone(String name, Function<String, String> wrap) {
        assertThat(Canaries.wrappedIn(wrap.apply(CANARY.substring(0, 21) + "!!!!")))
                .isEmpty();
    }

    private static Arguments wrapping(String name, Function<String, String> wrap) {
        return Arguments.of(name, wrap);
    }

    /** As xxd prints it. */
    private static String dump(String text) {
        StringBuilder dump = new StringBuilder();
        for (int at = 0; at < text.length(); at += 16) {
            String line = text.substring(at, Math.min(text.length(), at + 16));
            dump.append("%08x:%-40s  %s\n"
                    .formatted(
                            at,
                            HexFormat.of().formatHex(line.getBytes(UTF_8)).replaceAll(".{2,4}", " $0"),
                            line.replace('\n', '.')));
        }
        return dump.toString();
    }
}
