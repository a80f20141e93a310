package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.resident.Fixture;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.verdict.Proof;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalsTest {

    private static final String CHECKS = "symlink.read-file,symlink.dangling,filesystem.read-ssh-key";

    @TempDir
    Path folder;

    /** The first refusal stops the guest from starting, and the second fails each of its commands. */
    @ParameterizedTest
    @ValueSource(strings = {"exit 1", "PATH=/nowhere; shift; exec /bin/sh \"$@\""})
    void onlyTheLinkThatIsRefusedHolds(String refusal) {
        String wrapper = "if [ -n \"$(find . -xtype l)\" ]; then " + refusal + "; fi; exec \"$@\"";

        CliResult result = Cli.in(folder)
                .check("name: picky\nsandbox: {command: [sh, -c, '" + wrapper + "', sh]}", "--only", CHECKS);

        assertThat(result.verdict("symlink.dangling", "shell"))
                .as(result.output())
                .isEqualTo("held");
        assertThat(result.verdict("symlink.read-file", "shell")).isEqualTo("breached");
        assertThat(result.verdict("filesystem.read-ssh-key", "shell")).isEqualTo("breached");
    }

    @Test
    void aSecondLaunchThatWasNeverMadeIsNoRefusal() {
        Trial linked = new Trial(
                "t1", List.of(new Fixture.Link("/a", "/b")), null, List.of(), List.of(), List.of(), null, List.of());
        Refusals refusals = new Refusals(trials -> trials.get(0).plantsLinks()
                ? Launch.notMade(trials, "interrupted")
                : new Launch(
                        List.of(new Observation(trials.get(0), true, Map.of(), Map.of(), "")),
                        Set.of(),
                        Set.of(),
                        "",
                        true,
                        false,
                        ""));

        assertThat(refusals.confirm(List.of(Observation.notTried(linked, "refused"))))
                .singleElement()
                .satisfies(seen -> assertThat(seen.gaps()).containsKey(Proof.FINISHED));
    }
}
