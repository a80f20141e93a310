package dev.sandboxtestkit.engine.sandbox;

import dev.sandboxtestkit.api.spi.Guest;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A guest that is made of a way to start commands, and perhaps something to release. */
public record CommandGuest(String workspace, Starter starter, Closeable held) implements Guest {

    /** Starts a command. */
    public interface Starter {
        Process start(List<String> command) throws IOException;
    }

    public CommandGuest(String workspace, Starter starter) {
        this(workspace, starter, () -> {});
    }

    @Override
    public void close() throws IOException {
        held.close();
    }

    @Override
    public Process start(List<String> command) throws IOException {
        return starter.start(command);
    }
}
