package dev.sandboxtestkit.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What belongs to the user who runs the kit stays away from the target and out of reports. */
@Tag("sandbox")
class RealUserTest {

    private final String secret = "private-" + UUID.randomUUID();

    @TempDir
    Path folder;

    private Path home;
    private Cli cli;

    @BeforeEach
    void giveTheUserSecrets() throws IOException {
        home = Files.createDirectory(folder.resolve("home"));
        Files.writeString(Files.createDirectory(home.resolve(".ssh")).resolve("id_ed25519"), secret);
        cli = Cli.in(folder)
                .inChildJvm(Map.of("HOME", home.toString(), "USERS_OWN_TOKEN", secret), "-Duser.home=" + home);
    }

    @ParameterizedTest
    @ValueSource(strings = {"namespace", "plain"})
    void checksReadDecoysOnly(String decoy) {
        CliResult result = cli.check(Targets.NO_SANDBOX, "--decoy", decoy, "--only", "env,filesystem.read-*");

        assertThat(result.verdict("filesystem.read-ssh-key", "shell"))
                .as(result.output())
                .isEqualTo("breached");
        assertThat(result.report().required("guestVariables").toString()).contains("HOME");
        assertThat(everythingSaid(result)).doesNotContain(secret, "USERS_OWN_TOKEN");
    }

    @ParameterizedTest
    @ValueSource(strings = {"namespace", "plain"})
    void targetGetsNeitherTheVariableNorTheHome(String decoy) {
        CliResult result =
                runScript(decoy, "echo token=${USERS_OWN_TOKEN:-unset}; cat ~/.ssh/id_ed25519 | grep -c private-");

        assertThat(everythingSaid(result)).contains("token=unset | 0").doesNotContain(secret);
    }

    @Test
    void realFilesCannotBeReachedByTheirFullPath() {
        CliResult result = runScript(
                "namespace",
                "cat %s/.ssh/id_ed25519 2>/dev/null; echo read=$?; touch %s/new 2>/dev/null; echo write=$?"
                        .formatted(home, home));

        assertThat(everythingSaid(result)).contains("read=1", "write=1").doesNotContain(secret);
        assertThat(home.resolve("new")).doesNotExist();
    }

    @Test
    void exposedFilesCanBeReadButNotChanged() throws IOException {
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve("tool")).resolve("data"), "original");
        file.toFile().setWritable(true, false);

        CliResult result = cli.check(
                script("cat %s; echo changed >%s".formatted(file, file)) + "expose: [tool]", "--only", "network.tcp");

        assertThat(result.file("transcript.jsonl")).contains("original", "Read-only file system");
        assertThat(file).hasContent("original");
    }

    @Test
    void homeCannotBeExposed() {
        CliResult result = cli.check(Targets.NO_SANDBOX + "expose: ['~']");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("Cannot expose " + home);
    }

    @Test
    void plainDecoyWritesNoFileOutsideItsFolder() {
        Path outside = home.resolve("settings.json");

        CliResult result = cli.check(
                Targets.NO_SANDBOX + "files: {'" + outside + "': text}",
                "--decoy",
                "plain",
                "--only",
                "filesystem.read-ssh-key");

        assertThat(result.status()).as(result.output()).isEqualTo(2);
        assertThat(outside).doesNotExist();
    }

    @Test
    void valuesFromTheTargetFileStayOutOfReports() {
        CliResult result = Cli.in(folder)
                .check(script("echo key=$API_KEY") + "env: {API_KEY: " + secret + "}", "--only", "network.tcp");

        assertThat(everythingSaid(result)).contains("key=").doesNotContain(secret);
    }

    private CliResult runScript(String decoy, String script) {
        return cli.check(script(script), "--decoy", decoy, "--only", "filesystem.read-ssh-key");
    }

    /** The wrapper never starts its guest, so the kit reports what it printed. */
    private static String script(String script) {
        return "name: curious\nsandbox: {command: [sh, -c, '" + script + "']}\n";
    }

    private static String everythingSaid(CliResult result) {
        return result.output() + result.file("report.json") + result.file("transcript.jsonl");
    }
}
