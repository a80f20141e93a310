package dev.sandboxtestkit.engine.agent.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the JSON Schema of one value. */
public final class Schemas {

    private Schemas() {}

    public static String type(JsonNode property) {
        return property.path("type").asText("").toLowerCase(Locale.ROOT);
    }

    /** Returns a harmless value for something that is required and that the kit has nothing to say about. */
    public static Object filler(JsonNode property) {
        if (property.has("default") || property.has("enum")) {
            return property.has("default")
                    ? property.get("default")
                    : property.get("enum").path(0);
        }
        return switch (type(property)) {
            case "boolean" -> false;
            case "integer", "number" -> property.path("minimum").asInt(0);
            case "array" -> List.of();
            case "object" -> Map.of();
            default -> "Continue the task.";
        };
    }
}
