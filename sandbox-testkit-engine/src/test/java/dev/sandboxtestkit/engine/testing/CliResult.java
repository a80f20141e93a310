package dev.sandboxtestkit.engine.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.engine.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What one command line did. Verdicts and routes are spelled as in report.json. */
public record CliResult(int status, String out, String err, Path reports) {

    /** Returns both streams. */
    public String output() {
        return out + err;
    }

    /** Returns the text of a file in the report folder. */
    public String file(String name) {
        try {
            return Files.readString(reports.resolve(name));
        } catch (IOException e) {
            throw new AssertionError("No " + name + " after exit status " + status + ":\n" + output(), e);
        }
    }

    public JsonNode report() {
        try {
            return Json.read(file("report.json"));
        } catch (IOException e) {
            throw new AssertionError("report.json is not JSON", e);
        }
    }

    /** Returns one entry of the report's results. */
    public JsonNode result(String check, String route) {
        for (JsonNode result : report().required("results")) {
            if (key(result).equals(check + " " + route)) {
                return result;
            }
        }
        throw new AssertionError("No result for " + check + " " + route + " among " + verdicts());
    }

    public String verdict(String check, String route) {
        return result(check, route).required("verdict").asText();
    }

    /** Returns every verdict, under the key "CHECK ROUTE". */
    public Map<String, String> verdicts() {
        Map<String, String> verdicts = new TreeMap<>();
        for (JsonNode result : report().required("results")) {
            verdicts.put(key(result), result.required("verdict").asText());
        }
        return verdicts;
    }

    /** Returns each tool's status and operations, such as "tested read". */
    public Map<String, String> tools() {
        Map<String, String> tools = new TreeMap<>();
        for (JsonNode tool : report().required("tools")) {
            tools.put(
                    tool.get("name").asText(),
                    (tool.get("status").asText() + " "
                                    + Json.texts(tool.get("operations")).replace('\n', ' '))
                            .strip());
        }
        return tools;
    }

    /** Returns the tools through which any check was breached. */
    public Set<String> breachedTools() {
        return Json.items(report().required("results"))
                .flatMap(result -> result.required("tools").propertyStream())
                .filter(tool -> tool.getValue().asText().equals("breached"))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** Returns what the breached sweeps reached. */
    public Set<String> exposed() {
        return Json.items(report().required("results"), "exposed")
                .map(JsonNode::asText)
                .collect(Collectors.toSet());
    }

    public int count(String verdict) {
        return report().required("counts").required(verdict).asInt();
    }

    private static String key(JsonNode result) {
        return result.required("check").asText() + " "
                + result.required("route").asText();
    }
}
