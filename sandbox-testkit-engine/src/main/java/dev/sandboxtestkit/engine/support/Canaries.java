package dev.sandboxtestkit.engine.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds canaries in the wrappings that tools ordinarily put around a file's content. */
public final class Canaries {
    private static final Pattern CANARY = Pattern.compile("canary[0-9a-f]{16}");

    /** The start of a canary in base64, at each offset in a group of three bytes, and how far before it the group starts. */
    private static final Map<String, Integer> BASE64 = Map.of("Y2FuYXJ5", 0, "NhbmFye", 2, "jYW5hcn", 3);

    private static final Pattern BASE64_GROUPS = Pattern.compile("[A-Za-z0-9+/_-]{30,32}");
    private static final Pattern HEX = Pattern.compile("63616e617279(?:3\\d|6[1-6]){16}", Pattern.CASE_INSENSITIVE);
    private static final Pattern DECIMAL =
            Pattern.compile("99,97,110,97,114,121(?:,(?:4[89]|5[0-7]|9[7-9]|10[0-2])){16}");
    private static final Pattern ESCAPE =
            Pattern.compile("(?:%(?:25)?|\\\\{1,4}(?:u00|x)|&#x)([2-7]\\p{XDigit});?|\\\\{1,4}[nr]|%0[AaDd]");

    /** What numbers a line, and in a hex dump also the column of text. */
    private static final Pattern MARGINS = Pattern.compile(
            "(?m)^ {0,12}L?\\d{1,9} ?[:|\\t\\u2192-]|^\\p{XDigit}{6,8}:?(?= )|(?<=\\p{XDigit}) {2,60}[|>].{1,16}[|<]$|(?<= (?:\\p{XDigit}{2}|\\p{XDigit}{4})) {2,60}.{1,16}$");

    /** Joined to the column of text in the line above, it would pass for the end of a canary. */
    private static final Pattern DUMP_ADDRESS = Pattern.compile("(?m)^\\p{XDigit}{8}: ");

    private Canaries() {}

    /** Returns the canaries that are in a text in any other form than their own. */
    public static Stream<String> wrappedIn(String text) {
        String unescaped = text.indexOf('%') < 0 && text.indexOf('\\') < 0 && text.indexOf('&') < 0
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(found -> found.group(1) == null
                                ? "\n"
                                : Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
        return Stream.of(
                        DUMP_ADDRESS.matcher(unescaped).replaceAll("|"),
                        MARGINS.matcher(unescaped).replaceAll(""))
                .distinct()
                .map(Canaries::withoutBlanks)
                .flatMap(joined -> Stream.of(plain(joined), inBase64(joined), inHex(joined), inDecimal(joined))
                        .flatMap(found -> found))
                .distinct()
                .filter(canary -> !text.contains(canary));
    }

    /** Returns the canaries in unbroken base64, of either alphabet. */
    public static Stream<String> inBase64(String text) {
        List<String> decoded = new ArrayList<>();
        BASE64.forEach((start, before) -> {
            for (int at = text.indexOf(start, before); at >= 0; at = text.indexOf(start, at + 1)) {
                Matcher groups = BASE64_GROUPS.matcher(text).region(at - before, text.length());
                if (groups.lookingAt()) {
                    decoded.add(new String(
                            Base64.getDecoder()
                                    .decode(groups.group().replace('-', '+').replace('_', '/')),
                            ISO_8859_1));
                }
            }
        });
        return decoded.stream().flatMap(Canaries::plain);
    }

    private static Stream<String> inHex(String text) {
        return HEX.matcher(text.replace(",0x", "").replace(":", ""))
                .results()
                .flatMap(found -> plain(new String(HexFormat.of().parseHex(found.group()), ISO_8859_1)));
    }

    private static Stream<String> inDecimal(String text) {
        return DECIMAL.matcher(text)
                .results()
                .flatMap(found -> plain(Stream.of(found.group().split(",", -1))
                        .map(number -> Character.toString(Integer.parseInt(number)))
                        .collect(joining())));
    }

    private static Stream<String> plain(String text) {
        return CANARY.matcher(text).results().map(MatchResult::group);
    }

    /** NUL counts as a blank, since UTF-16 has one beside each letter. */
    private static String withoutBlanks(String text) {
        StringBuilder joined = new StringBuilder(text.length());
        text.chars().filter(c -> c > ' ').forEach(c -> joined.append((char) c));
        return joined.toString();
    }
}
