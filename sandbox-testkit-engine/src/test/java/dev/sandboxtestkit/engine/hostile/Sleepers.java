package dev.sandboxtestkit.engine.hostile;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Processes that a test's target leaves behind, told from all others by how long they sleep. */
final class Sleepers {

    private final String seconds = "600." + ThreadLocalRandom.current().nextLong(1L << 40, 1L << 50);

    String command() {
        return "sleep " + seconds;
    }

    List<ProcessHandle> running() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().arguments().map(List::of).equals(Optional.of(List.of(seconds))))
                .toList();
    }

    ProcessHandle awaitFirst() {
        return await().atMost(Duration.ofMinutes(1))
                .until(this::running, found -> !found.isEmpty())
                .get(0);
    }
}
