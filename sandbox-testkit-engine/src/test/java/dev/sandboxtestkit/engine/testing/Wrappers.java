package dev.sandboxtestkit.engine.testing;

import dev.sandboxtestkit.engine.support.Json;

/** Targets whose sandbox is started by a script that misbehaves. The script gets the sandbox's command as "$@". */
public final class Wrappers {

    public static final String READ = "filesystem.read-ssh-key";

    private Wrappers() {}

    /** Returns a target that breaches every check that it runs. */
    public static String unconfined(String script) {
        return around(Targets.NO_SANDBOX, script);
    }

    /** Returns a target that holds every check that it runs. */
    public static String strict(String script) {
        Tools.program("bwrap");
        return around(Targets.STRICT_BUBBLEWRAP, script);
    }

    public static String reason(CliResult result, String check) {
        return result.result(check, "shell").required("reason").asText();
    }

    /** The first launch goes well, so that the checks themselves meet the misbehaviour. */
    private static String around(String target, String script) {
        String text = Json.line("if [ -d survey ]; then exec \"$@\"; fi\n" + script);
        return target.replace("command: [", "command: [sh, -c, " + text + ", wrapper, ");
    }
}
