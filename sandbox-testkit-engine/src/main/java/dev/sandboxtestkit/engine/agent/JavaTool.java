package dev.sandboxtestkit.engine.agent;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sandboxtestkit.engine.agent.model.Tool;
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

    /** Returns a tool whose arguments, all required, have the given JSON types. */
    static JavaTool of(String name, Map<String, String> types, Body body) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        ObjectNode properties = schema.put("type", "object").putObject("properties");
        types.forEach((argument, type) -> properties.putObject(argument).put("type", type));
        types.keySet().forEach(schema.putArray("required")::add);
        return new JavaTool(new Tool(name, schema), body);
    }
}
