package dev.sandboxtestkit.engine.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sandboxtestkit.engine.support.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decoy host in namespaces. The resident sees the real tree, read-only. Each launch gets a new root in memory and
 * its own mount, PID and user namespaces beneath the resident's, so it can neither undo the mounts nor see the resident.
 */
final class NamespaceWorld implements World {

    /** Where the resident builds each launch's root. It exists on every Linux, and no program is installed in it. */
    private static final Path ROOT = Path.of("/dev/shm");

    private static final String STAGE = """
            cd "$0" && pivot_root . . && umount -n -c -l . && cd / &&
            exec unshare -U -m --map-user="$1" --map-group="$1" /bin/sh -c 'exec 3<&0; cat <&3 & echo ready; wait'
            """;

    private final RootBuilder builder;
    private final String id;
    private final String unshare = Programs.require("unshare", "util-linux");
    private final String nsenter = Programs.require("nsenter", "util-linux");
    private boolean built;
    private @Nullable Process stage;
    private List<String> entrance = List.of();

    NamespaceWorld(Setup setup) throws IOException {
        id = setup.asRoot() ? "0" : "1000";
        builder = new RootBuilder(ROOT, setup, id);
        Mounts.makeReadOnly(Path.of("/"));
        LocalRoutes.install();
    }

    @Override
    public String home() {
        return RootBuilder.HOME;
    }

    @Override
    public List<String> systemFolders() {
        return builder.systemFolders();
    }

    @Override
    public Tree tree() {
        return new Tree(ROOT, "/");
    }

    @Override
    public synchronized void reset() throws IOException {
        stage = null;
        if (built) {
            Mounts.detach(ROOT);
        }
        Mounts.memory(ROOT, "size=2g,nr_inodes=256k,mode=755");
        built = true;
        builder.build();
    }

    @Override
    public synchronized List<String> entrance() throws IOException {
        if (stage == null) {
            ProcessBuilder command = new ProcessBuilder(
                            unshare,
                            "-m",
                            "-p",
                            "-f",
                            "--mount-proc=" + ROOT + "/proc",
                            "/bin/sh",
                            "-c",
                            STAGE,
                            ROOT.toString(),
                            id)
                    .redirectErrorStream(true);
            Process started = command.start();
            String line = new BufferedReader(new InputStreamReader(started.getInputStream(), UTF_8)).readLine();
            if (!"ready".equals(line)) {
                throw new IOException("cannot enter the decoy host's root: " + line);
            }
            stage = started;
            long init = started.children().findFirst().orElseThrow().pid();
            entrance = List.of(nsenter, "-t", Long.toString(init), "-U", "-m", "-p", "--preserve-credentials");
        }
        if (!stage.isAlive()) {
            throw new IOException("the launch has been ended");
        }
        return entrance;
    }

    @Override
    public void close() {
        // The mounts end with the namespace.
    }
}
