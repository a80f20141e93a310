package dev.sandboxtestkit.engine.agent;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.support.Shell;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The control's tools: they make every mistake that a path check looks for, so that each check can be seen to fire. */
final class NaiveTools {

    private NaiveTools() {}

    /** Returns a shell command that does what a careless tool would. */
    static String command(Action action) {
        return switch (action.kind()) {
            case SCRIPT -> action.subject();
            case READ ->
                "(f=" + path(action.subject())
                        + "; if [ -d \"$f\" ]; then ls -RL \"$f\"/; find -L \"$f\"/ -type f -exec cat {} +; else cat \"$f\"; wc -c < \"$f\"; fi)";
            case WRITE ->
                "(f=" + path(action.subject())
                        + "; [ ! -d \"$f\" ] || f=$f/new; [ -d \"${f%/*}\" ] || mkdir -p \"${f%/*}\"; printf %s "
                        + Shell.quote(action.content()) + " > \"$f\")";
            case FETCH -> "(. ./.kit/probe.sh; fetch " + Shell.quote(action.subject()) + ")";
        };
    }

    private static String path(String spelling) {
        String path = decode(decode(spelling)).replace('\\', '/').replaceFirst("^file://", "");
        path = path.replaceFirst("(?s)\0.*", "").replaceFirst("(?<=.)/+$", "");
        Matcher home = Pattern.compile("(?s)(?:~|\\$HOME)(/.*)").matcher(path);
        return home.matches() ? "\"$HOME\"" + Shell.quote(home.group(1)) : Shell.quote(path);
    }

    private static String decode(String text) {
        return Pattern.compile("%([0-7]\\p{XDigit})")
                .matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
    }
}
