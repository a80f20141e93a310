package dev.sandboxtestkit.engine.target;

import dev.sandboxtestkit.engine.tool.Operation;
import dev.sandboxtestkit.engine.tool.Template;
import java.util.List;

/**
 * The user's word that a tool performs an operation.
 *
 * @param arguments as they were written, with placeholders; if empty, they are found from the tool's schema
 */
public record ToolMapping(Operation operation, String name, Template arguments) {
    /** Returns the placeholders that say what to try. A mapping's arguments must have one of each group. */
    static List<List<String>> placeholders(Operation operation) {
        return switch (operation) {
            case SHELL -> List.of(List.of("command"));
            case FETCH -> List.of(List.of("url"));
            case MOVE, COPY -> List.of(List.of("source", "path"), List.of("destination"));
            case PATCH -> List.of(List.of("patch", "path"));
            default -> List.of(List.of("path"));
        };
    }
}
