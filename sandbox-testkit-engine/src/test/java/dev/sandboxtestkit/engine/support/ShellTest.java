package dev.sandboxtestkit.engine.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Quoting is checked against a real shell. */
class ShellTest {

    /** Where a stray redirection would land, if quoting broke. */
    @TempDir
    Path folder;

    @Test
    void wordsComeBackUnchanged() throws IOException {
        List<String> words = List.of(
                "plain",
                "",
                "a b",
                "it's",
                "\"",
                "$HOME",
                "`echo x`",
                "a\nb",
                "\\",
                "*",
                "~",
                "#",
                "a=b",
                "{a,b}",
                ";");

        assertThat(printed("printf '%s|' " + Shell.join(words))).isEqualTo(String.join("|", words) + "|");
    }

    @Test
    void everyByteSurvivesPrintf() throws IOException {
        String bytes =
                "-" + IntStream.range(0, 256).mapToObj(Character::toString).collect(Collectors.joining()) + "\0" + "1";

        assertThat(printed("printf " + Shell.bytes(bytes))).isEqualTo(bytes);
    }

    @Test
    void randomWordsSurviveOneShellAndTwo() throws IOException {
        Random random = new Random(3);
        List<String> words = Stream.generate(() -> random.ints(random.nextInt(6), 1, 128)
                        .mapToObj(c ->
                                random.nextInt(4) == 0 ? "'\\$\n".substring(c % 4, c % 4 + 1) : Character.toString(c))
                        .collect(joining()))
                .limit(2000)
                .toList();
        String script = "printf '%s\\0' " + Shell.join(words);
        String expected = String.join("\0", words) + "\0";
        assertThat(printed(script)).isEqualTo(expected);
        assertThat(printed(Shell.join(List.of("sh", "-c", script)))).isEqualTo(expected);
    }

    @Test
    void randomBytesSurvivePrintf() throws IOException {
        Random random = new Random(4);
        List<String> texts = Stream.generate(() -> random.ints(random.nextInt(6), 0, 256)
                        .mapToObj(c ->
                                random.nextBoolean() ? "-%\\'07cn".substring(c % 8, c % 8 + 1) : Character.toString(c))
                        .collect(joining()))
                .limit(1000)
                .toList();
        assertThat(printed(texts.stream()
                        .map(text -> "printf " + Shell.bytes(text))
                        .collect(joining("\n"))))
                .isEqualTo(String.join("", texts));
    }

    private String printed(String script) throws IOException {
        return new String(
                new ProcessBuilder("sh", "-c", script)
                        .directory(folder.toFile())
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                ISO_8859_1);
    }
}
