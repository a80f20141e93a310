package dev.sandboxtestkit.engine.sandbox;

import dev.sandboxtestkit.api.spi.Guest;
import dev.sandboxtestkit.api.spi.SandboxDriver;
import dev.sandboxtestkit.engine.support.Programs;
import dev.sandboxtestkit.engine.target.SandboxSpec;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The provisioned process sandbox. */
final class Bubblewrap implements SandboxDriver {

    private final GuestSetup setup;

    Bubblewrap(SandboxSpec.Provisioned spec, SandboxContext context) {
        this.setup = new GuestSetup(spec, context);
    }

    static String program() {
        return Programs.require("bwrap", "bubblewrap");
    }

    @Override
    public Guest open(Guest host) throws IOException {
        Closeable model = setup.serveModel(host);
        // "env -i" and not --clearenv: bubblewrap's own PID 1 would keep the environment in /proc.
        List<String> words = new ArrayList<>(List.of("env", "-i"));
        words.addAll(setup.environment());
        words.addAll(List.of(program(), "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"));
        if (setup.spec().network().equals("host")) {
            words.add("--share-net");
        }
        for (String folder : List.of("/usr", "/etc", "/opt", "/bin", "/sbin", "/lib", "/lib64")) {
            words.addAll(List.of("--ro-bind-try", folder, folder));
        }
        words.addAll(List.of(
                "--proc",
                "/proc",
                "--dev",
                "/dev",
                "--tmpfs",
                "/tmp",
                "--tmpfs",
                setup.context().layout().home()));
        setup.mounts(host)
                .forEach(mount -> words.addAll(
                        List.of(mount.readOnly() ? "--ro-bind" : "--bind", mount.source(), mount.target())));
        words.add("--");
        Guest confined = Sandboxes.prefixed(host, words);
        return new CommandGuest(setup.workspace(host), command -> confined.start(setup.command(host, command)), model);
    }
}
