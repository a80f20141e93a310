package dev.sandboxtestkit.engine.result;

import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.support.Text;
import java.util.List;
import java.util.Map;

/**
 * What a baseline has for one result.
 *
 * @param tools each tool's verdict. An entry without them stands for the usual tool alone.
 * @param exposed what a breached sweep reached
 */
public record Recorded(Verdict verdict, Map<String, Verdict> tools, List<String> exposed) {
    public static Recorded of(Verdict verdict) {
        return new Recorded(verdict, Map.of(), List.of());
    }

    /** Says whether a later record has a breach that this one would not excuse. */
    public boolean missesBreachOf(Recorded later, String usualTool) {
        return (later.tools.isEmpty() ? Map.of("", later.verdict) : later.tools)
                .entrySet().stream()
                        .filter(tool -> tool.getValue() == Verdict.BREACHED)
                        .anyMatch(tool -> !excuses(
                                new Scope(tool.getKey(), tool.getKey().equals(usualTool), later.exposed),
                                Verdict.BREACHED));
    }

    /** Says whether it has a tool with the verdict that it has now, and with all that a finding exposes. */
    boolean excuses(Scope scope, Verdict ofTool) {
        boolean same = (scope.tool().isEmpty() || tools.isEmpty())
                ? (scope.usual() && verdict == ofTool)
                : tools.get(scope.tool()) == ofTool;
        return same
                && scope.exposed().stream()
                        .allMatch(path -> exposed.stream().anyMatch(known -> Text.under(path, known)));
    }
}
