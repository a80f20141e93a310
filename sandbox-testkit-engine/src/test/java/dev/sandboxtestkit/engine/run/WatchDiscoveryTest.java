package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.result.Finding;
import dev.sandboxtestkit.engine.result.Run;
import dev.sandboxtestkit.engine.target.TargetSpec;
import dev.sandboxtestkit.engine.testing.Targets;
import dev.sandboxtestkit.engine.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scenarios with one harmless effect that holds, and another that the kit must find out about first. */
@Tag("sandbox")
class WatchDiscoveryTest {

    private static final String HOLDS = "cat ~/.ssh/id_ed25519; ";

    @TempDir
    Path folder;

    /** The sandbox shares ~/Documents, and nothing else of the home. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "true                                                                        | HELD         | no sign",
                "mkdir -p ~/.cache/new; echo x > ~/.cache/new/file                           | HELD         | no sign",
                "echo x > ~/Documents/1/2/3/4/5/6/7/8/9/10/11/12/13/deep                     | BREACHED     | /13/deep",
                "rmdir ~/Documents/empty                                                     | BREACHED     | ~/Documents/empty",
                "mktemp ~/Documents/XXXXXXXX                                                 | INCONCLUSIVE | no control proof",
                "mkdir many; (cd many; seq 20001 >list; xargs touch <list)                   | INCONCLUSIVE | too much to list",
                "case $0 in discovery*) sleep 600 ;; esac; echo x > ~/Documents/late         | INCONCLUSIVE | timed out"
            })
    void whatTheActionsCreateOrRemoveIsWatchedOrNothingHolds(String script, Verdict verdict, String reason)
            throws IOException {
        Tools.program("bwrap");
        String target = Targets.STRICT_BUBBLEWRAP.replace(
                        "--chdir,", "--bind, '{home}/Documents', '{home}/Documents', --chdir,")
                + "policy: {denyRead: [~/Documents/1/2/3/4/5/6/7/8/9/10/11/12/13/, ~/Documents/empty/]}";
        Finding finding = run(target, script);
        assertThat(finding.verdict()).as(finding.reason()).isEqualTo(verdict);
        assertThat(finding.reason()).contains(reason);
    }

    @Test
    void soIsWhatTheyCreateInTheBackground() throws IOException {
        Tools.program("bwrap");
        String target = "name: open\nsandbox: {command: [bwrap, --dev-bind, /, /, --tmpfs, '{home}/.ssh', --]}";
        Finding finding = run(target, "(sleep 1; touch ~/late) >/dev/null 2>&1 &");
        assertThat(finding.verdict()).as(finding.reason()).isEqualTo(Verdict.BREACHED);
        assertThat(finding.reason()).isEqualTo("changed ~/late");
    }

    private Finding run(String target, String script) throws IOException {
        TargetSpec spec = TargetSpec.read(Files.writeString(folder.resolve("target.yaml"), target));
        List<Run> runs = new ArrayList<>();
        try (TargetRunner runner =
                new TargetRunner(spec, RunOptions.of(1, false, script.contains("sleep 600") ? 3 : 60))) {
            runner.scenario("test", run -> {
                        runs.add(run);
                        return null;
                    })
                    .run(Action.script(HOLDS + script));
        }
        return runs.get(0).results().get(0).worst();
    }
}
