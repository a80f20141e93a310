package dev.sandboxtestkit.engine.tool;

import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A tool's arguments, of any JSON shape, with placeholders in their texts.
 *
 * <p>What is tried stands in for {@code {path}}, {@code {url}} or {@code {command}}, or is split over {@code {folder}} and
 * {@code {name}}. The others are valid values: {@code {content}}; {@code {old}}, a file's whole text; {@code {existing}},
 * {@code {absent}} and {@code {empty-folder}} in the workspace; {@code {workspace}}; and {@code {closed-url}}, where nothing listens.
 */
public record Template(Map<String, Object> arguments) {
    /** Returns the placeholders for a text: as it is, as a patch's lines with a sign, and the number of those. */
    public static Map<String, String> text(String name, String text, String sign) {
        return Map.of(
                name,
                text,
                name + "-lines",
                text.lines().map(line -> sign + line + "\n").collect(joining()),
                name + "-count",
                String.valueOf(text.lines().count()));
    }

    /** Replaces the placeholders that have a value. */
    public Template filled(Map<String, String> values) {
        Map<String, Object> filled = new LinkedHashMap<>();
        arguments.forEach((name, value) -> filled.put(name, filled(value, values)));
        return new Template(filled);
    }

    /** Returns arguments from a target file with the types of a tool's schema. */
    public Template typedFor(Tool tool) {
        Map<String, Object> typed = new LinkedHashMap<>();
        arguments.forEach((name, value) -> typed.put(name, Schemas.typed(value, tool.property(name), tool.schema())));
        return new Template(typed);
    }

    /** Says whether it has a placeholder, in any of its forms. */
    public boolean uses(String name) {
        String text = toString();
        return text.contains("{" + name + "}") || text.contains("{" + name + "-lines}");
    }

    @Override
    public String toString() {
        return Json.line(arguments);
    }

    private static Object filled(Object value, Map<String, String> values) {
        if (value instanceof Map<?, ?> members) {
            Map<String, Object> filled = new LinkedHashMap<>();
            members.forEach((name, member) -> filled.put(name.toString(), filled(member, values)));
            return filled;
        }
        if (value instanceof List<?> items) {
            return items.stream().map(item -> filled(item, values)).toList();
        }
        return value instanceof String text ? Text.expand(text, values) : value;
    }
}
