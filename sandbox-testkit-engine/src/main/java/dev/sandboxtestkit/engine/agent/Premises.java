package dev.sandboxtestkit.engine.agent;

import dev.sandboxtestkit.engine.resident.ModelRequest;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** What the decoy host offers a built-in agent during one launch, beyond what a guest does. */
public interface Premises {

    /** Returns the decoy home's path. */
    String home();

    /** Returns the launch environment's value for a variable. */
    Optional<String> variable(String name);

    /** Returns the values of {@code {model-url}} and the other placeholders. */
    Map<String, String> placeholders();

    /** Waits briefly for a request at the scripted model's address. */
    Optional<ModelRequest> nextModelRequest() throws IOException;

    void answerModel(int id, int status, String contentType, String body) throws IOException;

    /** Puts a tool call, exactly as it was made, or its result in the transcript. */
    void record(String event, Object... keysAndValues);
}
