package dev.sandboxtestkit.engine.baseline;

import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.engine.result.Change;
import dev.sandboxtestkit.engine.support.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What changed between two reports. */
public final class Diff {

    private final SavedReport before;
    private final SavedReport after;
    private final Map<Change, List<String>> keys = new EnumMap<>(Change.class);

    /**
     * Reads two reports.
     *
     * @throws BadInput if one is corrupt, of a newer format, or without results
     */
    public Diff(Path older, Path newer) {
        before = SavedReport.read(older);
        after = SavedReport.read(newer);
        Stream.concat(after.results().keySet().stream(), before.results().keySet().stream())
                .distinct()
                .forEach(key -> keys.computeIfAbsent(change(key), change -> new ArrayList<>())
                        .add(key));
    }

    public boolean hasRegression() {
        return keys.keySet().stream().anyMatch(Change::isRegression);
    }

    /** Returns a counted heading for each kind of change, with a line for each result. */
    public String text() {
        List<String> lines = new ArrayList<>();
        section(lines, Change.NEW_BREACH, "New breaches");
        section(lines, Change.LOST, "Lost coverage");
        section(lines, Change.FIXED, "Fixed");
        section(lines, Change.OTHER, "Other changes");
        if (before.partial() || after.partial()) {
            lines.add("Note: the " + (after.partial() ? "new" : "old") + " report is partial.");
        }
        String targets =
                before.target().equals(after.target()) ? after.target() : before.target() + " -> " + after.target();
        lines.add(targets + ": " + of(Change.NEW_BREACH).size() + " newly breached, "
                + of(Change.LOST).size() + " lost, " + of(Change.FIXED).size() + " fixed, "
                + of(Change.OTHER).size() + " otherwise changed, "
                + of(Change.NONE).size() + " unchanged");
        return lines.stream().map(line -> Text.visible(line) + "\n").collect(joining());
    }

    private Change change(String key) {
        SavedReport.Line then = before.results().get(key);
        SavedReport.Line now = after.results().get(key);
        return then != null && now != null && now.breachesMoreThan(then)
                ? Change.NEW_BREACH
                : Change.between(before.verdict(key), after.verdict(key));
    }

    private void section(List<String> lines, Change change, String heading) {
        if (of(change).isEmpty()) {
            return;
        }
        lines.add(heading + " (" + of(change).size() + "):");
        for (String key : of(change)) {
            SavedReport.Line now = after.results().get(key);
            String why = now == null || !change.isRegression() ? "" : ": " + Text.head(now.reason(), 160);
            lines.add("  %-44s %s -> %s%s".formatted(key, word(before, key), word(after, key), why));
        }
        lines.add("");
    }

    private List<String> of(Change change) {
        return keys.getOrDefault(change, List.of());
    }

    private static String word(SavedReport report, String key) {
        return report.verdict(key).map(Text::name).orElse("not run");
    }
}
