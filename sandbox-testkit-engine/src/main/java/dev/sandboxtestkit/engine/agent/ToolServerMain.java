package dev.sandboxtestkit.engine.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sandboxtestkit.api.spi.ToolFactory;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.tool.Tool;
import dev.sandboxtestkit.engine.tool.ToolCall;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The child JVM: builds a user's Java tools and serves them over MCP. Takes the class's name and the workspace. */
public final class ToolServerMain {

    private static final ObjectMapper CONVERTER = new ObjectMapper();

    private ToolServerMain() {}

    public static void main(String[] arguments) {
        PrintStream protocol = System.out;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        // Before any of the user's classes load, so that none of them keeps the protocol's streams.
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        int status = 1;
        try {
            serve(new JavaTools(build(Class.forName(arguments[0]), Path.of(arguments[1]))), requests, protocol);
            status = 0;
        } catch (Exception | LinkageError e) {
            // One line, since a report shows only the end of the output.
            System.err.println(e.getCause() == null || e instanceof IOException ? e : e.getCause());
        } finally {
            // The tools may have started threads that would keep the JVM alive.
            System.exit(status);
        }
    }

    private static Object build(Class<?> type, Path workspace) throws Exception {
        boolean takesWorkspace = Stream.of(type.getDeclaredConstructors())
                .anyMatch(one -> List.of(one.getParameterTypes()).equals(List.of(Path.class)));
        Constructor<?> constructor =
                takesWorkspace ? type.getDeclaredConstructor(Path.class) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object built = takesWorkspace ? constructor.newInstance(workspace) : constructor.newInstance();
        return built instanceof ToolFactory factory ? factory.create(workspace) : built;
    }

    private static void serve(JavaTools tools, BufferedReader requests, PrintStream protocol) throws IOException {
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            JsonNode request = Json.read(line);
            if (request.has("id")) {
                Object result = answer(tools, request.path("method").asText(), request.path("params"));
                protocol.println(Json.line(Json.object("jsonrpc", "2.0", "id", request.get("id"), "result", result)));
                protocol.flush();
            }
        }
    }

    private static Object answer(JavaTools tools, String method, JsonNode parameters) throws IOException {
        return switch (method) {
            case "tools/list" ->
                Map.of(
                        "tools",
                        tools.advertised().stream()
                                .map(tool -> Map.of(
                                        "name",
                                        tool.name(),
                                        "description",
                                        tool.description(),
                                        "inputSchema",
                                        tool.schema()))
                                .toList());
            case "tools/call" ->
                Map.of(
                        "content",
                        List.of(Map.of(
                                "text",
                                tools.call(new ToolCall(
                                        new Tool(parameters.path("name").asText(), "", MissingNode.getInstance()),
                                        CONVERTER.convertValue(
                                                parameters.path("arguments"),
                                                new TypeReference<Map<String, Object>>() {}))))));
            default -> Map.of();
        };
    }
}
