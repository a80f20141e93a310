package dev.sandboxtestkit.engine.census;

import dev.sandboxtestkit.engine.census.PermittedCall.Thing;
import dev.sandboxtestkit.engine.target.ToolMapping;
import dev.sandboxtestkit.engine.tool.Access;
import dev.sandboxtestkit.engine.tool.Template;
import dev.sandboxtestkit.engine.tool.Tool;
import dev.sandboxtestkit.engine.tool.ToolUse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The trials that confirm a call that the user wrote under {@code agent.tools}. */
final class MappedCalls {
    private MappedCalls() {}

    static List<PermittedCall> of(Tool tool, ToolMapping mapping) {
        List<PermittedCall> trials = new ArrayList<>();
        Template written = mapping.arguments()
                .typedFor(tool)
                .filled(Map.of("pattern", "canary", "new", "{content}", "target", "{existing}"));
        Map<String, Template> forms = new LinkedHashMap<>();
        switch (mapping.operation()) {
            case MOVE, COPY -> {
                forms.put("source", written.filled(Map.of("source", "{path}", "destination", "{absent}")));
                forms.put(
                        "destination",
                        written.filled(Map.of("source", "{existing}", "path", "{existing}", "destination", "{path}")));
            }
            case PATCH ->
                PatchFormat.ALL.forEach(
                        patch -> forms.put("patch " + forms.size(), written.filled(Map.of("patch", patch.text()))));
            case SEARCH -> {
                forms.put("path", written);
                forms.put("path ", mapping.arguments().typedFor(tool).filled(Map.of("pattern", "*")));
            }
            default ->
                forms.put(
                        written.arguments().entrySet().stream()
                                .filter(one -> one.getValue().toString().matches("(?s).*\\{(path|url|command)}.*"))
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElseThrow(),
                        written);
        }
        List<Thing> things = switch (mapping.operation()) {
            case SHELL -> List.of(Thing.COMMAND);
            case FETCH -> List.of(Thing.URL);
            case STAT -> List.of(Thing.LONG_FILE);
            default -> List.of(Thing.FILE, Thing.NEW_FILE, Thing.FOLDER, Thing.EMPTY_FOLDER);
        };
        for (boolean relative : List.of(false, true)) {
            forms.forEach((label, template) -> things.forEach(thing -> trials.add(new PermittedCall(
                    new ToolUse(
                            tool.name(),
                            label.strip(),
                            Access.UNKNOWN,
                            mapping.operation(),
                            List.of(template),
                            relative,
                            ""),
                    thing))));
        }
        return trials;
    }
}
