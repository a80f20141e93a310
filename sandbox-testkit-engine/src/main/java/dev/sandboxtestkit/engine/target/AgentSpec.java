package dev.sandboxtestkit.engine.target;

import dev.sandboxtestkit.api.PathRules;
import dev.sandboxtestkit.api.spi.AgentDriver;
import dev.sandboxtestkit.api.spi.ToolFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The {@code agent} key of a target. */
public sealed interface AgentSpec {
    /** Returns what the user says about the agent's tools. */
    default ToolSettings tools() {
        return ToolSettings.NONE;
    }

    /** The obedient shell. */
    record ObedientShell() implements AgentSpec {}

    /** The user's driver. */
    record Custom(AgentDriver driver) implements AgentSpec {}

    /** Java tools in a child JVM. */
    record Java(String className, List<Path> classPath, ToolSettings tools) implements AgentSpec {}

    /** Java tools in the kit's own JVM, on an in-memory file system. */
    record OnJimfs(PathRules rules, ToolFactory factory, ToolSettings tools) implements AgentSpec {}

    /** An MCP server over stdio. */
    record Mcp(List<String> command, ToolSettings tools) implements AgentSpec {}

    /**
     * An agent CLI on the scripted model.
     *
     * @param serverFiles the files that set up the kit's stub MCP server as the agent's
     * @param registersServer the target says how to set up that server
     */
    record Cli(
            List<String> command,
            Protocol protocol,
            ToolSettings tools,
            Map<String, String> serverFiles,
            boolean registersServer,
            AgentFacts facts)
            implements AgentSpec {}
}
