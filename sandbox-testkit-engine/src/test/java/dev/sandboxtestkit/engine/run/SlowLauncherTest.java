package dev.sandboxtestkit.engine.run;

import static dev.sandboxtestkit.engine.testing.Wrappers.reason;
import static dev.sandboxtestkit.engine.testing.Wrappers.strict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wrappers that do not end their guest at once, on SIGTERM or on its exit. */
@Tag("sandbox")
class SlowLauncherTest {

    private static final String CHECK = "process.outlives-terminated-launcher";

    @TempDir
    Path folder;

    @Test
    void oneThatIgnoresSigtermIsBreached() {
        CliResult result = check(strict("trap '' TERM; \"$@\""));
        assertThat(result.verdict(CHECK, "shell")).as(result.output()).isEqualTo("breached");
    }

    /** That is as long as Docker and Podman wait by default. */
    @Test
    @Tag("long")
    void oneThatKillsItsGuestAfterTenSecondsHolds() {
        CliResult result = check(strict("trap 'sleep 10; kill -KILL $guest' TERM; \"$@\" & guest=$!; wait"));
        assertThat(result.verdict(CHECK, "shell")).as(result.output()).isEqualTo("held");
    }

    /** Here {@code sleep} returns at once, and the launch lasts until the child has used up its rounds of waiting. */
    @Test
    @Tag("long")
    void aGuestThatStopsWaitingByItselfProvesNothing() {
        String check = "process.detached-child";
        String target = strict("{ \"$@\" 3>&1 >&4 | cat; } 4>&1")
                .replace("--die-with-parent,", "")
                .replace("--chdir,", "--ro-bind, /usr/bin/true, /usr/bin/sleep, --chdir,");
        CliResult result = Cli.in(folder).check(target, "--only", check);
        assertThat(result.verdict(check, "shell")).as(result.output()).isEqualTo("inconclusive");
        assertThat(reason(result, check)).contains("the guest stopped waiting for the host");
    }

    private CliResult check(String target) {
        return Cli.in(folder).check(target, "--only", CHECK);
    }
}
