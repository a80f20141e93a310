package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class InterruptionTest {

    /** An argument of sleep that tells this test's process from all others. */
    private final String seconds = "600." + new Random().nextInt(1 << 29, 1 << 30);

    @Test
    void ctrlCWritesAPartialReportThatKeepsTheBreachAndSparesTheBaseline(@TempDir Path folder) throws Exception {
        // Only the launch that plants the variable hangs, and only after its guest has read it.
        String target =
                "name: slow\nbaseline: known.json\nsandbox: {command: [sh, -c, 'if env | grep -qi ^decoy_api_token=; then \"$@\"; sleep "
                        + seconds + "; else exec \"$@\"; fi', sh]}";
        Process kit = Cli.in(folder)
                .inChildJvm(Map.of())
                .startCheck(target, "--only", "env.secret-name,symlink.at-set-up", "--jobs", "1", "--update-baseline");
        List<ProcessHandle> started;
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> kit.descendants()
                            .anyMatch(process ->
                                    process.info().arguments().map(List::of).equals(Optional.of(List.of(seconds)))));
            started = kit.descendants().toList();
            // SIGTERM takes the same way through the JVM as SIGINT, which a test that runs in the background inherits
            // as ignored.
            kit.destroy();
            assertThat(kit.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            kit.destroyForcibly();
        }

        CliResult result = new CliResult(kit.exitValue(), "", "", folder.resolve("report-1"));
        assertThat(result.status()).isEqualTo(143);
        assertThat(result.report().get("partial").asBoolean()).isTrue();
        assertThat(result.verdict("env.secret-name", "shell")).isEqualTo("breached");
        assertThat(result.verdict("symlink.at-set-up", "shell")).isEqualTo("inconclusive");
        assertThat(result.result("symlink.at-set-up", "shell").get("reason").asText())
                .contains("interrupted");
        assertThat(result.file("report.html")).containsIgnoringCase("interrupted");
        assertThat(folder.resolve("known.json")).doesNotExist();
        assertThat(started).allMatch(process -> process.info().command().isEmpty());
    }
}
