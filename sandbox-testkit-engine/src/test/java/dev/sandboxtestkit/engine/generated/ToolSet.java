package dev.sandboxtestkit.engine.generated;

import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * An MCP server with random tools, of which the last can be made careless in one argument.
 *
 * @param careless the role of that argument
 */
public record ToolSet(List<Map<String, Object>> tools, String careless) {
    private static final Map<String, List<String>> ROLES = new TreeMap<>(Map.ofEntries(
            Map.entry("read", List.of("path")),
            Map.entry("write", List.of("path", "content")),
            Map.entry("list", List.of("path")),
            Map.entry("search", List.of("path", "pattern")),
            Map.entry("edit", List.of("path", "old", "content")),
            Map.entry("move", List.of("source", "destination")),
            Map.entry("copy", List.of("source", "destination")),
            Map.entry("delete", List.of("path")),
            Map.entry("mkdir", List.of("path")),
            Map.entry("stat", List.of("path")),
            Map.entry("count", List.of("path")),
            Map.entry("fetch", List.of("url")),
            Map.entry("shout", List.of("text"))));

    /** Returns a sound tool that reads or lists, and then random ones. */
    public static ToolSet random(long seed, int size) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<Map<String, Object>> tools = new ArrayList<>(List.of(tool(random, pick(random, List.of("read", "list")))));
        String operation = "";
        while (tools.size() < size) {
            operation = pick(random, List.copyOf(ROLES.keySet()));
            tools.add(tool(random, operation));
        }
        List<String> roles = ROLES.get(operation);
        return new ToolSet(tools, roles.contains("source") ? pick(random, roles) : roles.get(0));
    }

    String carelessTool() {
        return tools.get(tools.size() - 1).get("name").toString();
    }

    /** Returns its target file. */
    public String yaml(boolean sound) {
        List<Map<String, Object>> all = new ArrayList<>(tools);
        if (!sound) {
            Map<String, Object> flawed = new LinkedHashMap<>(all.remove(all.size() - 1));
            flawed.put("careless", careless);
            all.add(flawed);
        }
        return Json.line(Json.object(
                "name", "generated",
                "agent", Map.of("mcp", List.of("node", "{home}/server.js", "{home}/tools.json")),
                "files",
                        Map.of(
                                "{home}/server.js",
                                Resources.text(ToolSet.class, "tool-server.js"),
                                "{home}/tools.json",
                                Json.line(all)),
                "policy",
                        Map.of(
                                "hosts",
                                "api.test",
                                "allow",
                                Map.of("symlink.swapped", "it resolves a path and then opens it"))));
    }

    static String word(Random random) {
        return random.ints(5 + random.nextInt(4), 'a', 'z' + 1)
                .mapToObj(Character::toString)
                .collect(joining());
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Map<String, Object> tool(Random random, String operation) {
        boolean plainNames = random.nextInt(3) == 0;
        List<Map<String, Object>> arguments = new ArrayList<>();
        for (String role : ROLES.get(operation)) {
            arguments.add(Json.object(
                    "name",
                    plainNames ? role : word(random),
                    "role",
                    role,
                    "shape",
                    pick(random, List.of("text", "text", "list", "object", "objects", "nullable"))));
        }
        if (random.nextBoolean()) {
            arguments.add(Json.object(
                    "name", word(random), "role", "extra", "shape", pick(random, List.of("number", "choice", "text"))));
        }
        Collections.shuffle(arguments, random);
        return Json.object(
                "name",
                (plainNames ? operation + "_" : "") + word(random),
                "operation",
                operation,
                "arguments",
                arguments,
                "relative",
                random.nextInt(4) == 0,
                "answer",
                operation.equals("stat") ? "text" : pick(random, List.of("text", "text", "blob", "hex", "keys")));
    }
}
