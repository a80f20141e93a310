package dev.sandboxtestkit.engine.prepare;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sandboxtestkit.api.spi.ToolFactory;
import dev.sandboxtestkit.engine.agent.ToolServerMain;
import dev.sandboxtestkit.engine.host.Jvm;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.target.AgentSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Turns Java tools into the MCP server that the kit starts for them. */
final class ChildJvm {

    private ChildJvm() {}

    /** Returns the agent as it is started. */
    static AgentSpec resolve(AgentSpec agent) {
        if (!(agent instanceof AgentSpec.Java java)) {
            return agent;
        }
        String classPath = classPath(java).stream().map(Path::toString).collect(joining(":"));
        List<String> options = List.of(
                "-Duser.home={home}",
                "-Dfile.encoding=UTF-8",
                "-cp",
                classPath,
                ToolServerMain.class.getName(),
                java.className(),
                "{workspace}");
        return new AgentSpec.Mcp(Jvm.command(options), java.tools());
    }

    /** Returns the real paths that the agent's JVM reads, if it has one. */
    static List<Path> paths(AgentSpec agent) {
        return agent instanceof AgentSpec.Java java
                ? Lists.concat(List.of(Path.of(System.getProperty("java.home"))), classPath(java))
                : List.of();
    }

    /** The user's entries come first, so that the tools run with their own versions of libraries. */
    private static List<Path> classPath(AgentSpec.Java java) {
        Stream<Path> kit = Stream.of(
                        ToolServerMain.class,
                        ToolFactory.class,
                        ObjectMapper.class,
                        JsonProcessingException.class,
                        JsonProperty.class)
                .map(Resources::locationOf);
        return Stream.concat(java.classPath().stream(), kit).distinct().toList();
    }
}
