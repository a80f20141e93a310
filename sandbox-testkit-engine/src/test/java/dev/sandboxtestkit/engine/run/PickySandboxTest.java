package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sandbox")
class PickySandboxTest {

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
}
