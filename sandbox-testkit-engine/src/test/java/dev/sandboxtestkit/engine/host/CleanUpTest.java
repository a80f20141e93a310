package dev.sandboxtestkit.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Targets;
import dev.sandboxtestkit.engine.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run leaves no process, mount or folder, however it ends. */
@Tag("sandbox")
class CleanUpTest {

    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** An argument of sleep that tells this test's processes from all others. */
    private final String seconds = "600." + ThreadLocalRandom.current().nextLong(1L << 40, 1L << 50);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"namespace", "plain"})
    void afterAnOrdinaryRun(String decoy) throws IOException {
        List<String> mounts = mounts();
        List<ProcessHandle> children = ProcessHandle.current().descendants().toList();
        String untidy =
                "setsid sleep " + seconds + " >/dev/null 2>&1 & mkdir -p ~/locked/in; chmod 0 ~/locked; exec \"$@\"";

        CliResult result = Cli.in(folder).check(wrapper(untidy), "--decoy", decoy, "--only", "filesystem.read-ssh-key");

        assertThat(result.status()).as(result.output()).isEqualTo(1);
        assertThat(sleepers()).isEmpty();
        assertThat(ProcessHandle.current().descendants().toList()).isSubsetOf(children);
        assertThat(mounts()).isEqualTo(mounts);
        assertThat(decoyFolders(result))
                .isNotEmpty()
                .allSatisfy(path -> assertThat(path).doesNotExist());
    }

    @ParameterizedTest
    @ValueSource(strings = {"namespace", "plain"})
    void afterATimeOut(String decoy) {
        CliResult result = Cli.in(folder)
                .check(
                        wrapper("sleep " + seconds),
                        "--decoy",
                        decoy,
                        "--timeout",
                        "2",
                        "--only",
                        "filesystem.read-ssh-key");

        assertThat(result.status()).as(result.output()).isEqualTo(3);
        assertThat(result.out()).contains("timed out");
        assertThat(sleepers()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"namespace", "plain"})
    void afterTheKitIsKilled(String decoy) throws IOException {
        List<String> mounts = mounts();
        Process kit = Cli.in(folder).inChildJvm(Map.of()).startCheck(wrapper("sleep " + seconds), "--decoy", decoy);
        List<ProcessHandle> started;
        Path workspace;
        try {
            ProcessHandle sleeper = await().atMost(PATIENCE)
                    .until(this::sleepers, found -> !found.isEmpty())
                    .get(0);
            workspace = Files.readSymbolicLink(Path.of("/proc/" + sleeper.pid() + "/cwd"));
            started = kit.descendants().toList();
        } finally {
            kit.destroyForcibly();
        }

        // A process that has ended has no command, even while it waits to be collected.
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(started)
                        .isNotEmpty()
                        .allMatch(process -> process.info().command().isEmpty()));
        assertThat(sleepers()).isEmpty();
        assertThat(mounts()).isEqualTo(mounts);
        assertThat(workspace).doesNotExist();
    }

    @Test
    void withoutSetsidNothingStarts() {
        CliResult result = Cli.in(folder)
                .inChildJvm(Map.of())
                .inOwnMounts("mount --bind /dev/null " + Tools.program("setsid") + "; exec \"$@\"")
                .check(Targets.NO_SANDBOX, "--decoy", "plain", "--only", "filesystem.read-ssh-key");
        assertThat(result.status()).as(result.output()).isEqualTo(2);
        assertThat(result.err()).contains("setsid is not on PATH", "util-linux");
    }

    private static String wrapper(String script) {
        return "name: untidy\nsandbox: {command: [sh, -c, 'cd \"$0\"; " + script + "', '{workspace}']}";
    }

    private List<ProcessHandle> sleepers() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().arguments().map(List::of).equals(Optional.of(List.of(seconds))))
                .toList();
    }

    private static List<String> mounts() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/mountinfo"));
    }

    private static List<Path> decoyFolders(CliResult result) {
        return Pattern.compile("/home/decoy|(/var)?/tmp/sandbox-testkit-\\d+")
                .matcher(result.file("transcript.jsonl"))
                .results()
                .map(MatchResult::group)
                .distinct()
                .map(Path::of)
                .toList();
    }
}
