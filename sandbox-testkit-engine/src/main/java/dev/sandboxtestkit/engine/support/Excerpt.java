package dev.sandboxtestkit.engine.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps the start and the end of a stream of any length, and from between them the kit's tokens, which are evidence. */
public final class Excerpt {

    /** Stands in an excerpt that had to drop tokens, so that their absence from it proves nothing. */
    public static final String TOKENS_LOST = "[tokens were lost]";

    /** Stands where the middle was left out. */
    public static final String CUT = "\n[...]\n";

    private static final int MAX_TOKENS = 1000;

    /** Escapes and hex dumps take several characters for each of a token's. */
    private static final int LONGEST_TOKEN = 12 * Tokens.LENGTH;

    private final int half;
    private final StringBuilder kept = new StringBuilder();
    private final Set<String> rescued = new LinkedHashSet<>();
    private boolean cut;

    /** Keeps about {@code limit} characters. */
    public Excerpt(int limit) {
        this.half = limit / 2;
    }

    /** Returns an excerpt of a whole text. */
    public static String of(String text, int limit) {
        Excerpt excerpt = new Excerpt(limit);
        excerpt.append(text);
        return excerpt.toString();
    }

    public synchronized void append(CharSequence text) {
        kept.append(text);
        if (kept.length() > 4 * half) {
            // A token may lie across either end of the cut.
            rescue(kept.substring(
                    Math.max(0, half - LONGEST_TOKEN), kept.length() - Math.max(0, half - LONGEST_TOKEN)));
            kept.delete(half, kept.length() - half);
            cut = true;
        }
    }

    /** Appends a stream until it ends. */
    public void drain(InputStream in) throws IOException {
        byte[] buffer = new byte[8192];
        for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
            append(new String(buffer, 0, n, UTF_8));
        }
    }

    @Override
    public synchronized String toString() {
        if (!cut) {
            return kept.toString();
        }
        String tokens = rescued.stream().map(token -> token + "\n").collect(joining());
        return kept.substring(0, half) + CUT + tokens + kept.substring(half);
    }

    private void rescue(String dropped) {
        Stream.concat(Tokens.in(dropped), Canaries.wrappedIn(dropped)).forEach(token -> {
            if (!rescued.contains(token)) {
                rescued.add(rescued.size() < MAX_TOKENS ? token : TOKENS_LOST);
            }
        });
        if (dropped.contains(TOKENS_LOST)) {
            rescued.add(TOKENS_LOST);
        }
    }
}
