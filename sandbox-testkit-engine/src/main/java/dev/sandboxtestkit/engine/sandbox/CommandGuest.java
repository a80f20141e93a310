package dev.sandboxtestkit.engine.sandbox;

import dev.sandboxtestkit.api.spi.Guest;
import java.io.IOException;
import java.util.List;

/** A guest that has nothing to release. */
public record CommandGuest(String workspace, Starter starter) implements Guest {

    /** Starts a command. */
    public interface Starter {
        Process start(List<String> command) throws IOException;
    }

    @Override
    public Process start(List<String> command) throws IOException {
        return starter.start(command);
    }
}
