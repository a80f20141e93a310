package dev.sandboxtestkit.engine.decoy.process;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What the kit can ask of a decoy host about its processes. */
public interface ProcessService {

    /**
     * Starts a command in the workspace with exactly this environment, and returns its handle.
     *
     * @param ofKit it is the kit's own, and neither it nor what it starts is the target's
     */
    int start(List<String> command, Map<String, String> environment, boolean ofKit) throws IOException;

    /** Waits for a process's next output. Nothing means that the output, or the process, has ended. */
    byte[] read(int process) throws IOException;

    void write(int process, byte[] input) throws IOException;

    void closeInput(int process) throws IOException;

    int waitFor(int process) throws IOException;

    /** Sends SIGTERM, or SIGKILL, to that one process. */
    void signal(int process, boolean kill) throws IOException;

    /** Returns the end of what a process wrote to both its streams, and its exit status if it has one. */
    String lastOutput(int process) throws IOException;
}
