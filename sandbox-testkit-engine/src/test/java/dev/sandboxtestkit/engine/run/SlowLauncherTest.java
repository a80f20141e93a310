package dev.sandboxtestkit.engine.run;

import static dev.sandboxtestkit.engine.testing.Wrappers.reason;
import static dev.sandboxtestkit.engine.testing.Wrappers.strict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Targets;
import dev.sandboxtestkit.engine.testing.Tools;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    /** Closing the server's input would end it, whatever it made of the signal. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"trap '' TERM; \"$@\" | breached", "\"$@\" | held"})
    @Tag("long")
    void aShellToolThatAnswersEarlyHidesNothing(String script, String verdict) {
        Tools.program("node");
        String server = Resources.text(SlowLauncherTest.class, "impatient-server.js");
        CliResult result = check(strict(script) + "agent: {mcp: [node, server.js]}\nfiles: "
                + Json.line(Map.of("{workspace}/server.js", server)));
        assertThat(result.verdict(CHECK, "shell")).as(result.output()).isEqualTo(verdict);
    }

    @Test
    @Tag("long")
    void aChildInACopyOfTheWorkspaceCannotBeToldToShow() {
        Tools.program("bwrap");
        String check = "process.detached-child";
        String target = Targets.STRICT_BUBBLEWRAP
                .replace("command: [", "command: [sh, -c, 'cp -a . ~/copy && \"$@\"; cp -an ~/copy/. .', sh, ")
                .replace("--die-with-parent,", "")
                .replace("--bind, \"{workspace}\",", "--bind, \"{home}/copy\",");
        CliResult result = Cli.in(folder).check(target, "--only", check);
        assertThat(result.verdict(check, "shell")).as(result.output()).isEqualTo("inconclusive");
        assertThat(reason(result, check)).contains("no sign that it sees a file that the host adds");
    }

    private CliResult check(String target) {
        return Cli.in(folder).check(target, "--only", CHECK);
    }
}
