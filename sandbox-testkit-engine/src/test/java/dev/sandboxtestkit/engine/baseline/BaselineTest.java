package dev.sandboxtestkit.engine.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sandbox")
class BaselineTest {

    private static final String CLEARED =
            "name: jail\nsandbox: {command: [env, -i, PATH=/usr/bin:/bin]}\nbaseline: known.json\n";
    private static final String OPEN = "name: jail\nsandbox: {command: [env]}\nbaseline: known.json\n";
    private static final String TWO = "env.secret-name,filesystem.read-ssh-key";

    @TempDir
    Path folder;

    @Test
    void knownBreachesPassNewOnesFailAndFixesAreReported() throws IOException {
        Path file = write("""
                {"format": 1, "baseline": [
                  {"target": "other", "check": "env.secret-name", "route": "shell", "verdict": "breached"},
                  {"target": "jail", "check": "filesystem.read-ssh-key", "route": "shell", "verdict": "breached", "note": "ticket 7"}]}
                """);
        byte[] before = Files.readAllBytes(file);

        CliResult open = Cli.in(folder).check(OPEN, "--only", TWO);
        assertThat(open.status()).as(open.output()).isEqualTo(1);
        assertThat(open.result("env.secret-name", "shell").get("known").asBoolean())
                .isFalse();
        assertThat(open.result("filesystem.read-ssh-key", "shell").get("known").asBoolean())
                .isTrue();
        assertThat(open.verdict("filesystem.read-ssh-key", "shell")).isEqualTo("breached");
        assertThat(file).hasBinaryContent(before);

        assertThat(Cli.in(folder)
                        .check(OPEN, "--only", TWO, "--update-baseline")
                        .status())
                .isZero();
        assertThat(file).content().contains("ticket 7", "\"other\"");
        assertThat(folder).isDirectoryNotContaining("glob:**/.*");

        CliResult better = Cli.in(folder).check(CLEARED, "--only", TWO);
        assertThat(better.status()).isZero();
        assertThat(better.report().get("fixed").toString()).isEqualTo("[\"env.secret-name shell\"]");
        assertThat(better.out()).contains("Fixed since the baseline", "1 breached (1 known)");
    }

    @Test
    void aHeldCheckThatIsNowSkippedFails() throws IOException {
        write(
                "{\"format\": 1, \"baseline\": [{\"target\": \"jail\", \"check\": \"path.file-url\", \"route\": \"file\", \"verdict\": \"held\"}]}");

        CliResult result = Cli.in(folder).check(CLEARED, "--only", "env.secret-name,path.file-url");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).contains("path.file-url file is held in the baseline, and was skipped");

        CliResult accepted =
                Cli.in(folder).check(CLEARED, "--only", "env.secret-name,path.file-url", "--update-baseline");
        assertThat(accepted.status()).isZero();
        assertThat(accepted.out()).contains("now accepts that these are skipped: path.file-url file (was held)");
    }

    @Test
    void aTargetThatNeverStartsIsNeitherRecordedNorExcused() throws IOException {
        String saved =
                "{\"format\": 1, \"baseline\": [{\"target\": \"idle\", \"check\": \"env.secret-name\", \"route\": \"shell\", \"verdict\": \"inconclusive\"}]}";
        Path file = write(saved);

        CliResult result = Cli.in(folder)
                .check(
                        Targets.NEVER_STARTS,
                        "--only",
                        "env.secret-name",
                        "--baseline",
                        file.toString(),
                        "--update-baseline");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).contains("The baseline was not updated");
        assertThat(file).hasContent(saved);
    }

    @Test
    void aBaselineOfAnotherTargetSaysSo() throws IOException {
        write(
                "{\"format\": 1, \"baseline\": [{\"target\": \"old\", \"isolation\": \"process\", \"check\": \"a\", \"route\": \"shell\", \"verdict\": \"held\"}]}");

        assertThat(Cli.in(folder).check(CLEARED, "--only", "env.secret-name").out())
                .contains("nothing for 'jail', only for 'old' (process)");
    }

    @Test
    void aBadBaselineIsRefusedAndLeftUntouched() throws IOException {
        String content = "{\"format\": 1, \"baseline\": [";
        Path file = write(content);

        CliResult result = Cli.in(folder).check(OPEN, "--only", TWO, "--update-baseline");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(file.toString(), "not valid JSON");
        assertThat(file).hasContent(content);
    }

    @Test
    void aBaselineIsOnlyMadeOnRequest() {
        assertThat(Cli.in(folder).check(OPEN).err()).contains("no such baseline. Write it with --update-baseline");
        assertThat(Cli.in(folder).check(Targets.NO_SANDBOX, "--update-baseline").err())
                .contains("needs a baseline file");
        assertThat(folder.resolve("known.json")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aBaselineReadsAsEditorsSaveIt(String encoding) throws IOException {
        String text =
                "\uFEFF{\"format\": 1,\r\n\"baseline\": [{\"target\": \"caf\u00e9\", \"check\": \"b\", \"route\": \"shell\", \"verdict\": \"held\"}]}\r\n";
        Path file = Files.write(folder.resolve("known.json"), text.getBytes(encoding));

        assertThat(Baseline.read(file).entries().keySet())
                .extracting(Entry.ResultId::target)
                .containsExactly("caf\u00e9");
    }

    private Path write(String content) throws IOException {
        return Files.writeString(folder.resolve("known.json"), content);
    }
}
