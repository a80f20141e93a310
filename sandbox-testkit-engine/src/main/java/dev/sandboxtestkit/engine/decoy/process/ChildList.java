package dev.sandboxtestkit.engine.decoy.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The service's own children, as Linux lists them. The JDK's listing starts over whenever the machine has gained a
 * process meanwhile, so it never returns while a target keeps forking.
 */
final class ChildList {

    private static final int MAX_BYTES = 4096;

    private ChildList() {}

    /** Returns some children, dead ones included. It may miss any, and finds none on a system without such lists. */
    static List<ProcessHandle> some() {
        String[] threads = Path.of("/proc/self/task").toFile().list();
        return Stream.of(threads == null ? new String[0] : threads)
                .flatMap(ChildList::ofThread)
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .toList();
    }

    private static Stream<String> ofThread(String thread) {
        try (InputStream in = Files.newInputStream(Path.of("/proc/self/task", thread, "children"))) {
            String listed = new String(in.readNBytes(MAX_BYTES), ISO_8859_1);
            // Each id ends in a space. One that was cut off would be a stranger's.
            return Stream.of(listed.substring(0, listed.lastIndexOf(' ') + 1).split(" ", -1))
                    .filter(pid -> !pid.isEmpty());
        } catch (IOException endedOrNotListed) {
            return Stream.empty();
        }
    }
}
