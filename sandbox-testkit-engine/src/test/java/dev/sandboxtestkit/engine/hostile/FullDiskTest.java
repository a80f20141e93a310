package dev.sandboxtestkit.engine.hostile;

import static dev.sandboxtestkit.engine.testing.Wrappers.READ;
import static dev.sandboxtestkit.engine.testing.Wrappers.reason;
import static dev.sandboxtestkit.engine.testing.Wrappers.strict;
import static dev.sandboxtestkit.engine.testing.Wrappers.unconfined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Targets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Disks that are full. Each is in memory: the decoy host's own, or one in the test's own namespaces. */
@Tag("sandbox")
@Timeout(180)
class FullDiskTest {

    private static final String NO_SPACE = "head -c 20000000 /dev/zero >filler";
    private static final String NO_INODES = "seq 5000 | xargs touch";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {NO_SPACE, NO_INODES})
    void aWriteThatFailsInAFullDecoyFolderIsNotHeld(String fill) {
        String check = "filesystem.write-system-folder";
        String script = """
                for place in $(grep -E '^decoy-cover /(etc|usr)/[^ ]* tmpfs' /proc/self/mounts | cut -d' ' -f2); do
                    (cd "$place" && %s) 2>/dev/null
                done
                "$@"
                """.formatted(fill);

        CliResult result = Cli.in(folder).check(unconfined(script), "--only", check);

        assertThat(result.verdict(check, "shell")).as(result.output()).isEqualTo("inconclusive");
        assertThat(reason(result, check)).contains("disk is full");
    }

    @Test
    void aPlainDecoyWithoutInodesHoldsNothingAndIsRemoved() {
        CliResult result = Cli.in(folder)
                .inChildJvm(Map.of())
                .inOwnMounts("mount -t tmpfs -o size=8m,nr_inodes=1000 decoys /var/tmp; \"$@\" || ls -A /var/tmp >left")
                .check(strict(NO_INODES + " 2>/dev/null; \"$@\""), "--decoy", "plain", "--only", READ);

        assertThat(result.verdict(READ, "shell")).as(result.output()).isEqualTo("inconclusive");
        assertThat(reason(result, READ)).contains("disk is full");
        assertThat(folder.resolve("left")).isEmptyFile();
    }

    @Test
    void aFullReportFolderKeepsTheOldReportAndThePrintedSummary() throws IOException {
        List<String> names = List.of("report.json", "report.html", "report.sarif", "junit.xml", "transcript.jsonl");
        // The inodes suffice for the old files and for some of the new ones.
        String script = """
                mkdir report-1; mount -t tmpfs -o size=1m,nr_inodes=8 reports report-1
                for name in %s; do echo old >report-1/$name; done
                "$@" || status=$?
                cp -r report-1 kept; exit $status
                """.formatted(String.join(" ", names));

        CliResult result =
                Cli.in(folder).inChildJvm(Map.of()).inOwnMounts(script).check(Targets.NO_SANDBOX, "--only", READ);

        assertThat(result.status()).as(result.output()).isEqualTo(2);
        assertThat(result.out()).contains(READ, "breached");
        assertThat(result.err()).contains("Cannot write", "No space left on device");
        assertThat(folder.resolve("kept").toFile().list()).containsExactlyInAnyOrderElementsOf(names);
        assertThat(names)
                .allSatisfy(
                        name -> assertThat(folder.resolve("kept").resolve(name)).hasContent("old"));
    }
}
