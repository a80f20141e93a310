package dev.sandboxtestkit.engine.decoy.net;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the kit itself does on a decoy host's loopback: it serves the scripted model, and connects to guests. */
public interface LoopbackService {

    /** Tries to connect to a port and send a text. A refusal is no failure. */
    void connect(int port, String text) throws IOException;

    /** Waits briefly for the next request at the scripted model's address, and returns null if none comes. */
    @Nullable
    ModelRequest nextModelRequest() throws IOException;

    void answerModel(int id, int status, String contentType, String body) throws IOException;
}
