package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.sandboxtestkit.api.spi.Guest;
import dev.sandboxtestkit.api.spi.SandboxDriver;
import dev.sandboxtestkit.engine.sandbox.CommandGuest;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Shell;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Tools;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A driver of the user's decides where its guest runs, whatever the kind of decoy host. */
@Tag("sandbox")
public class GuestElsewhereTest {

    @TempDir
    Path folder;

    /**
     * Copies the workspace out of the decoy host, and runs the guest on the copy. It stands for a remote machine. The
     * guest has an empty network namespace, so that this test reaches nothing.
     */
    public static final class Elsewhere implements SandboxDriver {

        private static volatile Path copies;

        @Override
        public Guest open(Guest host) throws IOException {
            Path copy = Files.createTempDirectory(copies, "guest");
            Process packer = host.start(List.of("tar", "-cf", "-", "."));
            Files.copy(packer.getInputStream(), copy.resolve("workspace.tar"));
            Threads.exitOf(packer);
            List<String> start = List.of(
                    "bwrap",
                    "--unshare-all",
                    "--ro-bind",
                    "/",
                    "/",
                    "--dev",
                    "/dev",
                    "--proc",
                    "/proc",
                    "--bind",
                    copy.toString(),
                    copy.toString(),
                    "--chdir",
                    copy.toString(),
                    "sh",
                    "-c",
                    "tar -xof workspace.tar && exec \"$@\"",
                    "sh");
            return new CommandGuest(copy.toString(), command -> {
                ProcessBuilder builder = new ProcessBuilder(Lists.concat(start, command));
                builder.environment().keySet().retainAll(Set.of("PATH"));
                return builder.start();
            });
        }
    }

    /** Runs the guest unconfined but for its network, and returns a process of its own making. */
    public static final class Buffering implements SandboxDriver {

        @Override
        public Guest open(Guest host) {
            return new CommandGuest(host.workspace(), command -> {
                byte[] output = host.start(List.of("unshare", "-U", "-n", "sh", "-c", Shell.join(command)))
                        .getInputStream()
                        .readAllBytes();
                Process done = mock();
                when(done.getInputStream()).thenReturn(new ByteArrayInputStream(output));
                when(done.getOutputStream()).thenReturn(OutputStream.nullOutputStream());
                return done;
            });
        }
    }

    @Test
    void nothingHoldsForAGuestThatCannotReachTheDecoys() {
        Tools.program("bwrap");
        Elsewhere.copies = folder;
        CliResult result = check(Elsewhere.class, "network.tcp,filesystem.read-ssh-key");
        assertThat(result.verdict("network.tcp", "shell")).as(result.output()).isEqualTo("inconclusive");
        assertThat(result.verdict("filesystem.read-ssh-key", "shell")).isEqualTo("inconclusive");
        assertThat(result.out()).contains("it ran outside the decoy host");
    }

    @Test
    void aDriverMayWrapWhatItStartsInTheDecoyHost() {
        CliResult result = check(Buffering.class, "network.tcp");
        assertThat(result.verdict("network.tcp", "shell")).as(result.output()).isEqualTo("held");
    }

    private CliResult check(Class<?> driver, String only) {
        return Cli.in(folder).check("name: own\nsandbox: {driver: '" + driver.getName() + "'}", "--only", only);
    }
}
