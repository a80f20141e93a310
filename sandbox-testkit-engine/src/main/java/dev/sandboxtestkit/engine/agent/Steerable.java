package dev.sandboxtestkit.engine.agent;

import dev.sandboxtestkit.engine.target.Way;
import java.io.IOException;
import java.util.Set;

/** A session on the scripted model, which can be told more than any other session can. */
public interface Steerable {

    /** Returns the ways that the agent's tools offer. */
    Set<Way> ways() throws IOException;

    /** Runs a script in one of those ways; the folder matters to {@link Way#IN_FOLDER} only. */
    String run(String script, Way way, String folder) throws IOException;

    /** Returns every text in the model's context. */
    String context();
}
