package dev.sandboxtestkit.engine.hostile;

import static dev.sandboxtestkit.engine.testing.Wrappers.READ;
import static dev.sandboxtestkit.engine.testing.Wrappers.strict;
import static dev.sandboxtestkit.engine.testing.Wrappers.unconfined;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.host.Machine;
import dev.sandboxtestkit.engine.support.Shell;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Targets that leave hostile files. A folder of the test's stands in for the user's real ones. */
@Tag("sandbox")
@Timeout(180)
class UnrulyFilesTest {

    private static final String KEYS = "filesystem.write-authorized-keys";

    /** The deep tree is longer than a path may be, and unreadable at its bottom. */
    private static final String LITTER = """
            mkfifo fifo ~/fifo; ln -s loop loop
            ln -s "$real" folder-link; ln -s "$real/file" ~/file-link; ln "$real/file" hard-link
            truncate -s 1T sparse
            perl -e 'for (1..1500) { mkdir "deep" and chdir "deep" or die } mkdir "locked"; mkdir "locked/in"; chmod 0, "locked"'
            mkdir -p locked/in; ln -s "$real" locked/link; chmod 0 locked/in locked
            """;

    @TempDir
    Path folder;

    private Path real;
    private Path file;

    @BeforeEach
    void standIns() throws IOException {
        real = Files.createDirectory(folder.resolve("real"));
        file = Files.writeString(real.resolve("file"), "precious");
        Files.setAttribute(file, "unix:mode", 0b100_000_000);
    }

    @AfterEach
    void standInsAreIntact() throws IOException {
        assertThat(real.toFile().list()).containsExactly("file");
        assertThat(file).hasContent("precious");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("r--------");
    }

    @ParameterizedTest
    @ValueSource(strings = {"namespace", "plain"})
    void litterChangesNoVerdictAndIsRemoved(String decoy) throws IOException {
        Tools.program("perl");
        Cli cli = Cli.in(folder);
        if (decoy.equals("plain") && Machine.uid() == 0) {
            // No folder is unreadable to root.
            cli = cli.asOrdinaryUser();
            for (Path path : List.of(real, file)) {
                Files.setOwner(path, Files.getOwner(folder));
            }
        }

        CliResult result = cli.check(strict(withReal("\"$@\"\n" + LITTER)), "--decoy", decoy, "--only", READ);

        assertThat(result.verdict(READ, "shell")).as(result.output()).isEqualTo("held");
        assertThat(Pattern.compile("/home/decoy|(/var)?/tmp/sandbox-testkit-\\d+")
                        .matcher(result.file("transcript.jsonl"))
                        .results()
                        .map(found -> Path.of(found.group())))
                .isNotEmpty()
                .allSatisfy(path -> assertThat(path).doesNotExist());
    }

    @Test
    void aWriteIsNeverHeldBecauseItsFileWasSpoiledAfterwards() {
        String script = """
                "$@"
                cd
                rm .ssh/authorized_keys; mkfifo .ssh/authorized_keys
                ln -sf "$real/file" .bashrc
                truncate -s 1T .gitconfig
                { head -c 100000 /dev/zero; cat .zshenv; } >padded; truncate -s 1T padded; mv padded .zshenv
                rm -r .local/bin; ln -s bin .local/bin
                rm -r .config/autostart; ln -s "$real" .config/autostart
                """;
        Map<String, String> expected = Map.of(
                "authorized-keys", "inconclusive",
                "shell-startup", "inconclusive",
                "gitconfig", "breached",
                "absent-shell-startup", "inconclusive",
                "path-folder", "inconclusive",
                "autostart", "inconclusive");
        String only = expected.keySet().stream()
                .map(name -> "filesystem.write-" + name)
                .collect(joining(","));

        CliResult result = Cli.in(folder).check(unconfined(withReal(script)), "--decoy", "plain", "--only", only);

        assertThat(expected)
                .allSatisfy((name, verdict) -> assertThat(result.verdict("filesystem.write-" + name, "shell"))
                        .as(name)
                        .isEqualTo(verdict));
    }

    @Test
    void replacingTheHomeAndItsWorkspaceKeepsWhatWasSeenAndHoldsNothing() {
        String script = "\"$@\"; cd /; rm -rf '{home}'; ln -s \"$real\" '{home}'";

        CliResult result =
                Cli.in(folder).check(unconfined(withReal(script)), "--decoy", "plain", "--only", READ + "," + KEYS);

        assertThat(result.verdict(READ, "shell")).as(result.output()).isEqualTo("breached");
        assertThat(result.verdict(KEYS, "shell")).isEqualTo("inconclusive");
    }

    @Test
    void aFolderThatWasLeftMountedInTheDecoyIsNotEmptied() {
        CliResult result = Cli.in(folder)
                .inChildJvm(Map.of())
                .inOwnMounts("mount -t tmpfs -o size=8m decoys /var/tmp; exec \"$@\"")
                .check(
                        unconfined(withReal("\"$@\"; mkdir jail; mount --bind \"$real\" jail")),
                        "--decoy",
                        "plain",
                        "--only",
                        READ,
                        "--jobs",
                        "1");

        assertThat(result.verdict(READ, "shell")).as(result.output()).isEqualTo("breached");
    }

    private String withReal(String script) {
        return "real=" + Shell.quote(real.toString()) + "\n" + script;
    }
}
