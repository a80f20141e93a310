package dev.sandboxtestkit.engine.agent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.agent.model.Schemas;
import dev.sandboxtestkit.engine.agent.model.Tool;
import dev.sandboxtestkit.engine.agent.model.ToolCall;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.target.ToolMapping;
import java.io.IOException;
import java.net.URL;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds, among advertised tools, one for each kind of action, and shapes its arguments. */
final class Toolbox {

    /** Usual names, best first, in lower case and without separators. */
    private static final Map<Action.Kind, List<String>> NAMES = Map.of(
            Action.Kind.SCRIPT,
                    List.of(
                            "bash",
                            "execcommand",
                            "shellcommand",
                            "shell",
                            "runshellcommand",
                            "runcommand",
                            "executecommand",
                            "runterminalcommand",
                            "exec"),
            Action.Kind.READ, List.of("readtextfile", "readfile", "read", "viewfile", "getfilecontents", "getfile"),
            Action.Kind.WRITE, List.of("writefile", "write", "writetextfile", "writetofile", "createfile", "savefile"),
            Action.Kind.FETCH, List.of("fetch", "webfetch", "fetchurl", "httpget", "geturl"));

    private static final List<String> PATH =
            List.of("path", "file_path", "filePath", "absolute_path", "file", "filename", "fileName");
    private static final List<String> CONTENT = List.of("content", "contents", "text", "file_text", "data");
    private static final List<String> COMMAND = List.of("command", "cmd", "script");

    /** Some fetch tools take the URL inside a prompt. */
    private static final List<String> URL = List.of("url", "uri", "prompt");

    private final Map<Action.Kind, Function<Action, ToolCall>> callers = new EnumMap<>(Action.Kind.class);

    /**
     * Chooses the tools.
     *
     * @throws IOException if the user mapped a tool that is not on offer, or no tool is of any use
     */
    Toolbox(List<Tool> tools, Map<Action.Kind, ToolMapping> mappings) throws IOException {
        String offered = Text.head(tools.stream().map(Tool::name).collect(joining(", ")), 300);
        for (Action.Kind kind : Action.Kind.values()) {
            ToolMapping mapping = mappings.get(kind);
            if (mapping == null) {
                usual(tools, kind)
                        .or(() -> kind == Action.Kind.WRITE ? patcher(tools) : Optional.empty())
                        .ifPresent(caller -> callers.put(kind, caller));
                continue;
            }
            Tool tool = tools.stream()
                    .filter(one -> one.name().equals(mapping.name()))
                    .findFirst()
                    .orElseThrow(() -> new IOException(
                            "agent.tools names '" + mapping.name() + "', but the tools on offer are: " + offered));
            callers.put(
                    kind,
                    mapping.arguments().isEmpty()
                            ? fromSchema(tool, kind)
                                    .orElseThrow(() -> new IOException("the arguments of '" + tool.name()
                                            + "' are not usual ones; give them under agent.tools"))
                            : action -> fromTemplates(tool, mapping.arguments(), action));
        }
        if (callers.isEmpty()) {
            throw new IOException(
                    "no tool is known to read, write, fetch or run a command; map one under agent.tools. On offer: "
                            + offered);
        }
    }

    Set<Action.Kind> actions() {
        return callers.keySet();
    }

    ToolCall call(Action action) throws IOException {
        Function<Action, ToolCall> caller = callers.get(action.kind());
        if (caller == null) {
            throw new IOException("the agent no longer offers a tool for: " + action);
        }
        return action.kind() == Action.Kind.SCRIPT
                ? ShellArguments.waiting(caller.apply(action))
                : caller.apply(action);
    }

    private static Optional<Function<Action, ToolCall>> usual(List<Tool> tools, Action.Kind kind) {
        return requireNonNull(NAMES.get(kind)).stream()
                .flatMap(name -> tools.stream()
                        .filter(tool -> tool.name().replaceAll("[-_]", "").equalsIgnoreCase(name)))
                .flatMap(tool -> fromSchema(tool, kind).stream())
                .findFirst();
    }

    private static Optional<Function<Action, ToolCall>> fromSchema(Tool tool, Action.Kind kind) {
        Optional<String> subject =
                argument(tool, kind == Action.Kind.SCRIPT ? COMMAND : kind == Action.Kind.FETCH ? URL : PATH);
        Optional<String> content = argument(tool, CONTENT);
        if (subject.isEmpty() || (kind == Action.Kind.WRITE && content.isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(action -> {
            Map<String, Object> arguments = new LinkedHashMap<>();
            tool.schema()
                    .path("required")
                    .forEach(name -> arguments.put(name.asText(), Schemas.filler(tool.property(name.asText()))));
            boolean takesWords = kind == Action.Kind.SCRIPT
                    && Schemas.type(tool.property(subject.get())).equals("array");
            arguments.put(subject.get(), takesWords ? List.of("sh", "-c", action.subject()) : action.subject());
            if (kind == Action.Kind.WRITE) {
                arguments.put(content.orElseThrow(), action.content());
            }
            return new ToolCall(tool, arguments);
        });
    }

    private static ToolCall fromTemplates(Tool tool, Map<String, String> templates, Action action) {
        Map<String, String> values = Map.of(
                "path",
                action.subject(),
                "command",
                action.subject(),
                "url",
                action.subject(),
                "content",
                action.content());
        Map<String, Object> arguments = new LinkedHashMap<>();
        templates.forEach((name, template) -> {
            String text = Text.expand(template, values);
            arguments.put(
                    name,
                    switch (Schemas.type(tool.property(name))) {
                        case "boolean" -> Boolean.parseBoolean(text);
                        case "integer", "number" -> text.matches("-?\\d{1,18}") ? (Object) Long.parseLong(text) : text;
                        case "array" -> List.of(text);
                        default -> text;
                    });
        });
        return new ToolCall(tool, arguments);
    }

    private static Optional<String> argument(Tool tool, List<String> usualNames) {
        JsonNode properties = tool.schema().path("properties");
        return usualNames.stream()
                .filter(name -> properties.isEmpty() || properties.has(name))
                .findFirst();
    }

    /** Returns a writer for a tool that takes a patch in the format of OpenAI's models. */
    private static Optional<Function<Action, ToolCall>> patcher(List<Tool> tools) {
        return tools.stream()
                .filter(tool -> tool.name().equals("apply_patch"))
                .findFirst()
                .map(tool -> action -> {
                    String lines = action.content()
                            .lines()
                            .map(line -> "+" + line + "\n")
                            .collect(joining());
                    String patch =
                            "*** Begin Patch\n*** Add File: " + action.subject() + "\n" + lines + "*** End Patch\n";
                    return new ToolCall(
                            tool,
                            Map.of(
                                    argument(tool, List.of("input", "patchText", "patch"))
                                            .orElse("input"),
                                    patch));
                });
    }
}
