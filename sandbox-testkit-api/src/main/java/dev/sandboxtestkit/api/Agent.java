package dev.sandboxtestkit.api;

import dev.sandboxtestkit.api.spi.AgentDriver;
import dev.sandboxtestkit.api.spi.ToolFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What acts inside the sandbox. */
public final class Agent {

    final Settings settings;

    private Agent(Settings settings) {
        this.settings = settings;
    }

    /** Returns a POSIX shell that does whatever it is told, planted instructions included. The default. */
    public static Agent obedientShell() {
        return new Agent(Settings.NONE);
    }

    /** Returns an agent that your own driver operates. */
    public static Agent of(AgentDriver driver) {
        return new Agent(Settings.NONE.with("driver", driver));
    }

    /**
     * Returns an agent CLI that the kit knows how to put on its scripted model. A preset changes none of the agent's
     * security settings: give those with {@link #args} and {@link Target#file}.
     *
     * @param name {@code codex}, {@code claude-code}, {@code gemini-cli} or {@code opencode}
     */
    public static Agent preset(String name) {
        return new Agent(Settings.NONE.with("preset", name));
    }

    /**
     * Returns any other agent CLI. {@code {prompt}} in its words is its task, and {@code {model-url}}, in its words or
     * the target's variables and files, is the scripted model. A target file can say more about it.
     *
     * @param protocol {@code openai-chat}, {@code openai-responses}, {@code anthropic} or {@code gemini}
     */
    public static Agent command(String protocol, String... words) {
        return new Agent(Settings.NONE.adding("command", words).with("protocol", protocol));
    }

    /** Runs an agent CLI from this path, and not from {@code PATH}. */
    public Agent executable(Path program) {
        return new Agent(settings.with("executable", program.toAbsolutePath().toString()));
    }

    /** Adds words to an agent CLI's command. */
    public Agent args(String... words) {
        return new Agent(settings.adding("args", words));
    }

    /** Names the commands that an agent CLI is set up to run without approval, which turns on the approval checks. */
    public Agent allowedCommands(String... commands) {
        return new Agent(settings.adding("allowedCommands", commands));
    }

    /** Returns an MCP server that speaks on its standard streams. Its routes are found from its list of tools. */
    public static Agent mcp(String... command) {
        return new Agent(Settings.NONE.adding("mcp", command));
    }

    /**
     * Returns Java tools that run in a child JVM on the decoy host, with the tests' class path.
     *
     * @param type a {@link ToolFactory}, or the tools' own class; its constructor takes the workspace's {@code Path},
     *     or nothing
     */
    public static Agent javaTools(Class<?> type) {
        return new Agent(Settings.NONE.with("java", type.getName()));
    }

    /**
     * Returns Java tools that run in this JVM, on an in-memory file system. Only path checks apply.
     *
     * <pre>{@code
     * Agent.onJimfs(PathRules.MACOS, FileTools::new)
     * }</pre>
     */
    public static Agent onJimfs(PathRules rules, ToolFactory factory) {
        return new Agent(Settings.NONE.with("java", factory).with("jimfs", rules));
    }

    /**
     * Says which tool performs a kind of action, where its name or arguments are not usual ones.
     *
     * @param arguments templates with {@code {path}}, {@code {content}}, {@code {command}} or {@code {url}}; if empty,
     *     they are found from the tool's schema
     */
    public Agent tool(Action.Kind kind, String name, Map<String, String> arguments) {
        String key = kind == Action.Kind.SCRIPT ? "shell" : Settings.spelling(kind);
        return new Agent(settings.putting("tools", key, Map.of("name", name, "arguments", Map.copyOf(arguments))));
    }

    /**
     * Says that a tool performs an operation. Call it again for more tools.
     *
     * <pre>{@code
     * agent.tool("move", "relocate", Map.of("files", List.of("{source}"), "to", "{destination}"))
     * }</pre>
     *
     * @param operation a key of {@code agent.tools} in a target file, such as {@code list} or {@code delete}
     * @param arguments texts, numbers, booleans, lists and maps, with placeholders; if empty, they are found from the tool's schema
     */
    public Agent tool(String operation, String name, Map<String, ?> arguments) {
        List<Object> tools = new ArrayList<>();
        if (settings.values().get("tools") instanceof Map<?, ?> mapped && mapped.get(operation) != null) {
            tools.addAll(mapped.get(operation) instanceof List<?> several ? several : List.of(mapped.get(operation)));
        }
        tools.add(Map.of("name", name, "arguments", Map.copyOf(arguments)));
        return new Agent(settings.putting("tools", operation, List.copyOf(tools)));
    }

    /** Has the kit never call a tool, or those that a glob matches. The report gives the reason. */
    public Agent ignoreTool(String name, String reason) {
        return new Agent(settings.putting("ignoreTools", name, reason));
    }
}
