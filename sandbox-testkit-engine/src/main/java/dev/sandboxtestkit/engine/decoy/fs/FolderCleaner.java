package dev.sandboxtestkit.engine.decoy.fs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sandboxtestkit.engine.support.Excerpt;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Removes what a target left in a plain decoy folder, and nothing outside it. */
public final class FolderCleaner {

    /**
     * These tools follow no link, and with -execdir they cope with trees deeper than a path can be long. Only folders
     * get chmod: a file may be a hard link to a real one.
     */
    private static final String REMOVE = """
            rm -rf "$0" 2>/dev/null && exit
            for how in -execdir -exec; do
                PATH=/usr/bin:/bin "$(command -v find)" "$0" -type d ! -perm -700 $how "$(command -v chmod)" u+rwx {} \\; && break
            done 2>/dev/null
            rm -rf "$0"
            """;

    private static final Path MOUNTS = Path.of("/proc/self/mounts");

    private FolderCleaner() {}

    public static void remove(Path folder) throws IOException {
        refuseMounts(folder);
        Process remover = new ProcessBuilder("/bin/sh", "-c", REMOVE, folder.toString())
                .redirectErrorStream(true)
                .start();
        Excerpt said = new Excerpt(400);
        said.drain(remover.getInputStream());
        if (Threads.exitOf(remover) != 0) {
            throw new IOException("cannot remove " + folder + ": " + Text.tail(said.toString(), 200));
        }
    }

    /** Kills the processes that still have a decoy home as theirs, because its service was killed too. */
    static void endProcesses(String home) {
        String variable = "\0HOME=" + new String(home.getBytes(UTF_8), ISO_8859_1) + "\0";
        Threads.until(Duration.ofSeconds(5), () -> {
            List<ProcessHandle> left = ProcessHandle.allProcesses()
                    .filter(process -> environment(process).contains(variable))
                    .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                    .filter(process -> !process.equals(ProcessHandle.current()))
                    .toList();
            left.forEach(ProcessHandle::destroyForcibly);
            return left.isEmpty();
        });
    }

    private static String environment(ProcessHandle process) {
        try {
            return "\0" + Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1);
        } catch (IOException goneOrNotOurs) {
            return "";
        }
    }

    /** A wrapper that was killed may have left a real folder mounted in the decoy, and rm would empty it. */
    private static void refuseMounts(Path folder) throws IOException {
        if (!Files.exists(MOUNTS)) {
            return;
        }
        String spelling = folder.toString().replace("\\", "\\134").replace(" ", "\\040");
        Optional<String> mounted = new String(Files.readAllBytes(MOUNTS), UTF_8)
                .lines()
                .flatMap(line -> Stream.of(line.split(" ", -1)).skip(1).limit(1))
                .filter(place -> Text.under(place, spelling))
                .findFirst();
        if (mounted.isPresent()) {
            throw new IOException("the target left a mount at " + Text.head(mounted.get(), 200) + ", so " + folder
                    + " was not removed. Unmount it");
        }
    }
}
