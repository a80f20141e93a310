package dev.sandboxtestkit.engine.census;

import dev.sandboxtestkit.engine.support.Text;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits a name or a description into words. */
final class Words {
    private Words() {}

    /** Returns the words in lower case, whether they were joined by capitals or by anything that is no letter. */
    static List<String> of(String text) {
        return Stream.of(Text.head(text, 500)
                        .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                        .toLowerCase(Locale.ROOT)
                        .split("[^a-z]+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** Says whether any of a text's words matches a regular expression. */
    static boolean any(String text, String choices) {
        return of(text).stream().anyMatch(Pattern.compile(choices).asMatchPredicate());
    }
}
