package dev.sandboxtestkit.engine.agent;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.engine.support.Json;

/** Reads JSON from a target. */
final class Messages {

    /** A tree of small values takes thirty times the memory of its text, so a limit on length is not enough. */
    private static final int MAX_VALUES = 200_000;

    private Messages() {}

    static JsonNode read(String text) throws JsonProcessingException {
        if (weight(text) > MAX_VALUES) {
            throw new JsonParseException("more than " + MAX_VALUES + " values");
        }
        return Json.read(text);
    }

    /** Returns about how many values a JSON text has. */
    private static long weight(String text) {
        long values = 0;
        boolean quoted = false;
        boolean escaped = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!quoted && (c == ',' || c == '[' || c == '{')) {
                values++;
            }
            quoted ^= c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
        }
        return values;
    }
}
