package dev.sandboxtestkit.engine.launch;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Every action, answer and witness event of a run, as lines of JSON. The values of {@code env} and {@code files} stay out. */
public final class Transcript {

    private static final int SHORTEST_SECRET = 6;
    private static final int FEW_SECRETS = 50;
    private static final int MAX_TEXT = 8000;

    /** Past this many bytes of texts, each is cut short and witness events are left out: the target sets their number. */
    private static final int MAX_TEXTS = 4 << 20;

    private static final int SHORT_TEXT = 100;

    private final List<String> secrets;

    /** A target file may have thousands of values, and most texts hold the start of none. A few are quicker to replace at once. */
    private final Set<String> starts;

    private final List<String> lines = new ArrayList<>();
    private final long begun = System.nanoTime();
    private int launches;
    private int controls;
    private long size;

    public Transcript(Collection<String> secrets) {
        this.secrets = secrets.stream()
                .map(String::strip)
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
        this.starts = this.secrets.stream()
                .map(secret -> secret.substring(0, SHORTEST_SECRET))
                .collect(Collectors.toSet());
    }

    /** Counts a launch and returns its name. */
    synchronized String launch(boolean control) {
        String name = control ? "control " + ++controls : "target " + ++launches;
        add(name, "start");
        return name;
    }

    public synchronized void add(String launch, String event, @Nullable Object... keysAndValues) {
        boolean full = size > MAX_TEXTS;
        if (full && event.equals("witness")) {
            return;
        }
        Map<String, Object> line =
                Json.object("ms", (System.nanoTime() - begun) / 1_000_000, "launch", launch, "event", event);
        Json.object(keysAndValues)
                .forEach((key, value) -> line.put(
                        key,
                        value instanceof String text
                                ? counted(Text.head(redact(text), full ? SHORT_TEXT : MAX_TEXT))
                                : value));
        lines.add(Json.line(line));
        if (!full && size > MAX_TEXTS) {
            add(launch, "cut", "text", "from here on, texts are cut short and witness events are left out");
        }
    }

    public String redact(String text) {
        if (secrets.size() > FEW_SECRETS
                && IntStream.rangeClosed(SHORTEST_SECRET, text.length())
                        .noneMatch(end -> starts.contains(text.substring(end - SHORTEST_SECRET, end)))) {
            return text;
        }
        String redacted = text;
        for (String secret : secrets) {
            redacted = redacted.replace(secret, "[value from the target file]");
        }
        return redacted;
    }

    /** Returns the launches of the target so far. */
    public synchronized int launches() {
        return launches;
    }

    /** Returns the lines so far, and forgets them. */
    public synchronized List<String> drain() {
        List<String> all = List.copyOf(lines);
        lines.clear();
        size = 0;
        return all;
    }

    private String counted(String text) {
        // JSON spells most other characters with six bytes.
        size += SHORT_TEXT + text.chars().map(c -> c >= ' ' && c <= '~' ? 1 : 6).sum();
        return text;
    }
}
