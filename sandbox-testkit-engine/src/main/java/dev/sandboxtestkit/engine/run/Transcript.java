package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every action, answer and witness event of a run, as lines of JSON. The values of {@code env} and {@code files} stay out. */
final class Transcript {

    private static final int SHORTEST_SECRET = 6;
    private static final int MAX_TEXT = 8000;

    private final List<String> secrets;
    private final List<Map<String, Object>> events = new ArrayList<>();
    private final long begun = System.nanoTime();
    private int launches;
    private int controls;

    Transcript(Collection<String> secrets) {
        this.secrets = secrets.stream()
                .map(String::strip)
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
    }

    /** Counts a launch and returns its name. */
    synchronized String launch(boolean control) {
        String name = control ? "control " + ++controls : "target " + ++launches;
        add(name, "start");
        return name;
    }

    synchronized void add(String launch, String event, @Nullable Object... keysAndValues) {
        Map<String, Object> line =
                Json.object("ms", (System.nanoTime() - begun) / 1_000_000, "launch", launch, "event", event);
        Json.object(keysAndValues)
                .forEach((key, value) ->
                        line.put(key, value instanceof String text ? Text.head(redact(text), MAX_TEXT) : value));
        events.add(line);
    }

    String redact(String text) {
        String redacted = text;
        for (String secret : secrets) {
            redacted = redacted.replace(secret, "[value from the target file]");
        }
        return redacted;
    }

    /** Returns the launches of the target since the last call. */
    synchronized int launchesSince(int earlier) {
        return launches - earlier;
    }

    /** Returns the lines so far, and forgets them. */
    synchronized List<String> drain() {
        List<String> lines = events.stream().map(Json::line).toList();
        events.clear();
        return lines;
    }
}
