package dev.sandboxtestkit.engine.agent.model;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A tool that an agent or server advertises.
 *
 * @param schema the JSON Schema of its arguments; old servers leave out the properties
 * @param freeform it takes one text, as {@code input}, and not JSON
 * @param namespace the group that a call must name, or empty
 */
public record Tool(String name, JsonNode schema, boolean freeform, String namespace) {

    /** The name of the tool with which a model finds others that are not yet on offer. */
    public static final String SEARCH = "tool_search";

    public Tool(String name, JsonNode schema) {
        this(name, schema, false, "");
    }

    /** Returns the schema of one argument, or a missing node. */
    public JsonNode property(String argument) {
        return schema.path("properties").path(argument);
    }
}
