package dev.sandboxtestkit.engine.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.engine.tool.Tool;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool that is Java code. */
record JavaTool(Tool advertised, Body body) {

    /** The user's code. What that code throws comes wrapped, which tells it from a call that could not be made. */
    @FunctionalInterface
    interface Body {
        @Nullable
        Object call(Map<String, Object> arguments) throws ReflectiveOperationException;
    }

    /** Returns a tool whose arguments are all required. */
    static JavaTool of(String name, String description, Map<String, JsonNode> arguments, Body body) {
        return new JavaTool(new Tool(name, description, JavaSchemas.object(arguments)), body);
    }
}
