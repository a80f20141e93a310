package dev.sandboxtestkit.engine.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Isolation;
import dev.sandboxtestkit.api.Profile;
import dev.sandboxtestkit.api.Sandbox;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class ProfileTest {

    @TempDir
    Path folder;

    @Test
    void aSandboxChangesWhatIsMeasured() {
        Tools.programs("bwrap", "strace");

        Profile bare = Profile.of(Target.named("bare"));
        Profile confined = Profile.of(Target.named("confined").sandbox(Sandbox.provision(Isolation.PROCESS)));

        assertThat(bare.activeLayers().orElseThrow()).doesNotContain("capability-drop", "user-namespace");
        assertThat(confined.activeLayers().orElseThrow()).contains("capability-drop", "user-namespace", "no-new-privs");
        assertThat(confined.leaks().orElseThrow())
                .contains("kernel release", "boot id")
                .hasSizeLessThan(bare.leaks().orElseThrow().size());
        assertThat(confined.answeringInterfaces().orElseThrow())
                .contains("ptrace")
                .doesNotContain("packet sockets");
        assertThat(confined.hostSyscalls().orElseThrow()).isBetween(15, 80);
    }

    @Test
    void aGuestThatDoesNotStartIsNotMeasuredAndItsNameStaysText() throws IOException {
        Path file = Files.writeString(folder.resolve("t.yaml"), "name: <b>idle</b>\nsandbox: {command: ['true']}\n");

        CliResult result = Cli.in(folder)
                .run("profile", file.toString(), "--out", folder.resolve("out").toString());

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.report().path("profile"))
                .hasSize(6)
                .allSatisfy(one -> assertThat(one.path("summary").asText()).startsWith("not measured"));
        assertThat(result.file("report.html")).contains("&lt;b&gt;idle").doesNotContain("<b>");
    }
}
