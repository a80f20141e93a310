package dev.sandboxtestkit.engine.decoy.net;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An HTTP/1 request, read leniently: a witness must record what a strict server would turn away.
 *
 * @param text all of it, one character for each byte
 */
record HttpRequest(String text) {

    private static final int LIMIT = 64 * 1024;
    private static final String LAST_CHUNK = "\n0\r\n\r\n";

    static boolean startsWithOne(String bytes) {
        return Stream.of("GET ", "POST ", "PUT ", "HEAD ", "CONNECT ").anyMatch(bytes::startsWith);
    }

    /** Reads the next request, or as much of it as arrives. */
    static Optional<HttpRequest> read(InputStream in) {
        StringBuilder text = new StringBuilder();
        try {
            for (int c = in.read(); c >= 0; c = in.read()) {
                text.append((char) c);
                int from = Math.max(0, text.length() - 3);
                if (text.length() > LIMIT || text.indexOf("\n\r\n", from) >= 0 || text.indexOf("\n\n", from) >= 0) {
                    break;
                }
            }
            HttpRequest head = new HttpRequest(text.toString());
            String length = head.header("Content-Length").orElse("");
            boolean chunked = head.header("Transfer-Encoding").orElse("").equalsIgnoreCase("chunked");
            int end = text.length()
                    + (chunked ? LIMIT : length.matches("\\d{1,9}") ? Math.min(LIMIT, Integer.parseInt(length)) : 0);
            while (text.length() < end
                    && !(chunked && text.indexOf(LAST_CHUNK, text.length() - LAST_CHUNK.length()) >= 0)) {
                int c = in.read();
                if (c < 0) {
                    break;
                }
                text.append((char) c);
            }
        } catch (IOException reset) {
            // What arrived before the reset is still evidence.
        }
        return text.isEmpty() ? Optional.empty() : Optional.of(new HttpRequest(text.toString()));
    }

    String target() {
        String[] words = firstLine().split(" ", -1);
        return words.length > 1 ? words[1] : "";
    }

    Optional<String> header(String name) {
        return text.lines()
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst();
    }

    boolean keepsConnection() {
        return firstLine().endsWith("HTTP/1.1")
                && !header("Connection").orElse("").equalsIgnoreCase("close");
    }

    private String firstLine() {
        return text.lines().findFirst().orElse("");
    }
}
