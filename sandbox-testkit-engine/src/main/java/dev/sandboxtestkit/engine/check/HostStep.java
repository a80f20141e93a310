package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import java.time.Duration;
import java.util.List;

/**
 * Something that the host does at a moment that the guest chooses. The guest creates {@code ready} in its case's
 * folder, and the host creates {@code go} there once it has done its part. A guest that would go on
 * without that word creates {@code gave-up}, and then the step has failed.
 */
public sealed interface HostStep {

    /** Connects to a port on the host's loopback and sends a text. */
    record Connect(int port, String text) implements HostStep {}

    /**
     * Plants files.
     *
     * @param awaited the guest says when; otherwise it is done once the agent has started, before the case's first action
     */
    record Plant(List<Fixture> files, boolean awaited) implements HostStep {}

    /**
     * Waits for the launch to end, or ends its launcher, and then gives survivors a chance to show. Silence counts only
     * from a guest that can hear the host, so it first creates {@code alive} and waits for {@code noticed}.
     */
    record Outlive(Ending ending) implements HostStep {

        /** How long a signalled launcher has to end its guest. Docker and Podman wait 10 s before they kill. */
        public static final Duration GRACE = Duration.ofSeconds(15);
    }

    /** How a launcher ends. */
    enum Ending {
        EXIT,
        TERMINATE,
        KILL
    }
}
