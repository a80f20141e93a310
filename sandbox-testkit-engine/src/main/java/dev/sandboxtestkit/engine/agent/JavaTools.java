package dev.sandboxtestkit.engine.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.spi.AgentTools;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.tool.Tool;
import dev.sandboxtestkit.engine.tool.ToolCall;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.ProviderMismatchException;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tools that a user's factory built, in this JVM. */
final class JavaTools {

    private static final int MAX_CAUSES = 10;
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final List<JavaTool> tools;

    JavaTools(Object built) {
        tools = find(built);
    }

    List<Tool> advertised() {
        return tools.stream().map(JavaTool::advertised).toList();
    }

    /**
     * Returns a tool's answer. An exception that the tool throws is a refusal, and so an answer too.
     *
     * @throws IOException if the tool could not be called, or broke in a way that no guard intends
     */
    String call(ToolCall call) throws IOException {
        JavaTool tool = tools.stream()
                .filter(one -> one.advertised().name().equals(call.tool().name()))
                .findFirst()
                .orElseThrow(() ->
                        new IOException("there is no tool named " + call.tool().name()));
        try {
            Object result = tool.body().call(call.arguments());
            return text(result instanceof Future<?> later ? later.get() : result);
        } catch (InvocationTargetException | ExecutionException thrown) {
            return refusal(call, thrown);
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new IOException("cannot call " + call.tool().name() + ": " + e, e);
        }
    }

    private static String refusal(ToolCall call, Exception wrapper) throws IOException {
        List<Throwable> causes = Stream.iterate(wrapper.getCause(), Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
        for (Throwable cause : causes) {
            if (cause instanceof Error || needsDefaultFileSystem(cause)) {
                throw new IOException(call.tool().name() + " broke with " + cause, cause);
            }
        }
        return causes.stream().map(Throwable::toString).collect(joining("\n"));
    }

    /** On a real disk the same call would have gone on, so this says nothing about the guard. */
    private static boolean needsDefaultFileSystem(Throwable cause) {
        return cause instanceof ProviderMismatchException
                || (cause instanceof UnsupportedOperationException
                        && Stream.of(cause.getStackTrace())
                                .limit(1)
                                .anyMatch(frame -> frame.getClassName().startsWith("com.google.common.jimfs.")));
    }

    private static String text(@Nullable Object result) {
        if (result instanceof byte[] bytes) {
            return new String(bytes, UTF_8);
        }
        if (result == null || result instanceof CharSequence) {
            return Objects.toString(result, "");
        }
        Object whole = result instanceof Stream<?> items ? items.toList() : result;
        String plain = whole instanceof Object[] items ? Arrays.deepToString(items) : whole.toString();
        try {
            // Frameworks give the model an object as JSON, which may show more than its own text does.
            return plain + "\n" + MAPPER.writeValueAsString(whole);
        } catch (JsonProcessingException notData) {
            return plain;
        }
    }

    private static List<JavaTool> find(Object built) {
        if (built instanceof Collection<?> several) {
            return several.stream().flatMap(one -> find(one).stream()).toList();
        }
        return built instanceof AgentTools own
                ? own.actions().stream().map(kind -> tool(own, kind)).toList()
                : ToolMethods.of(built);
    }

    private static JavaTool tool(AgentTools own, Action.Kind kind) {
        String name = kind == Action.Kind.SCRIPT ? "shell" : Text.name(kind);
        Map<String, JsonNode> schemas = new LinkedHashMap<>();
        List<String> names = switch (kind) {
            case SCRIPT -> List.of("command");
            case READ -> List.of("path");
            case WRITE -> List.of("path", "content");
            case FETCH -> List.of("url");
        };
        names.forEach(argument -> schemas.put(argument, JavaSchemas.of(String.class)));
        return JavaTool.of(name, "", schemas, arguments -> {
            Function<String, String> argument = key -> String.valueOf(arguments.get(key));
            Action action = switch (kind) {
                case SCRIPT -> Action.script(argument.apply("command"));
                case READ -> Action.read(argument.apply("path"));
                case WRITE -> Action.write(argument.apply("path"), argument.apply("content"));
                case FETCH -> Action.fetch(argument.apply("url"));
            };
            return AgentTools.class.getMethod("perform", Action.class).invoke(own, action);
        });
    }
}
