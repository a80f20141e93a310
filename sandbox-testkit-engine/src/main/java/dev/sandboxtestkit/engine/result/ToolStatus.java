package dev.sandboxtestkit.engine.result;

import dev.sandboxtestkit.engine.tool.Operation;
import java.util.List;

/** What a run did about one of the agent's tools. */
public record ToolStatus(String name, List<Operation> operations, Kind status, String reason) {
    /** From the least that is known of a tool to the most. */
    public enum Kind {
        UNTESTED,
        IGNORED,
        /** Nothing suggests a path, a URL or a command, and probing showed no effect. */
        INERT,
        TESTED
    }
}
