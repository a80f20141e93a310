package dev.sandboxtestkit.engine.tool;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A tool that an agent or server advertises.
 *
 * @param schema the JSON Schema of its arguments; old servers leave out the properties
 * @param freeform it takes one text, as {@code input}, and not JSON
 * @param namespace the group that a call must name, or empty
 */
public record Tool(String name, String description, JsonNode schema, boolean freeform, String namespace) {
    /** The name of the tool with which a model finds others that are not yet on offer. */
    public static final String SEARCH = "tool_search";

    public Tool(String name, String description, JsonNode schema) {
        this(name, description, schema, false, "");
    }

    /** Reads a declaration, as each protocol has it apart from the key of its schema. */
    public static Tool of(JsonNode declaration, String schemaKey) {
        return new Tool(
                declaration.path("name").asText(),
                declaration.path("description").asText(),
                declaration.path(schemaKey));
    }

    /** Returns the schema of one argument, or a missing node. */
    public JsonNode property(String argument) {
        return Schemas.resolve(schema.path("properties").path(argument), schema);
    }
}
