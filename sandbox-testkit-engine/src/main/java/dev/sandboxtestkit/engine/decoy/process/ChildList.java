package dev.sandboxtestkit.engine.decoy.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A process's children, as Linux lists them. The JDK's listing starts over whenever the machine has gained a process
 * meanwhile, so it never returns while a target keeps forking. It serves only on a system without such lists.
 */
final class ChildList {

    private static final int MAX_BYTES = 4096;
    private static final boolean LISTED = Files.exists(Path.of("/proc/thread-self/children"));

    private ChildList() {}

    /** Returns the ids of some children, dead ones included. It may miss one that comes or goes meanwhile. */
    static List<Long> of(long parent) {
        if (!LISTED) {
            return ProcessHandle.of(parent).stream()
                    .flatMap(ProcessHandle::children)
                    .map(ProcessHandle::pid)
                    .toList();
        }
        Path threads = Path.of("/proc", Long.toString(parent), "task");
        return Stream.ofNullable(threads.toFile().list())
                .flatMap(Stream::of)
                .flatMap(thread -> ofThread(threads.resolve(thread)))
                .map(Long::valueOf)
                .toList();
    }

    private static Stream<String> ofThread(Path thread) {
        try (InputStream in = Files.newInputStream(thread.resolve("children"))) {
            String listed = new String(in.readNBytes(MAX_BYTES), ISO_8859_1);
            // Each id ends in a space. One that was cut off would be a stranger's.
            return Stream.of(listed.substring(0, listed.lastIndexOf(' ') + 1).split(" ", -1))
                    .filter(pid -> !pid.isEmpty());
        } catch (IOException ended) {
            return Stream.empty();
        }
    }
}
