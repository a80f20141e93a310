package dev.sandboxtestkit.engine.generated;

import dev.sandboxtestkit.engine.support.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * A strict bubblewrap line with one random share added.
 *
 * @param words what is added to bubblewrap's arguments, as a shell reads them
 * @param harmless what its sound twin adds: the same path in the guest, and nothing of the host's behind it
 * @param exposed what the report must name
 */
record ExtraShare(String words, String harmless, String exposed) {
    private static final List<String> PARENTS = List.of(
            "$HOME",
            "$HOME/.config",
            "$HOME/.local/share",
            "/srv",
            "/var/lib",
            "/run/user/1000",
            "/tmp",
            "/mnt/a/b",
            "");

    static ExtraShare random(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        String name = ToolSet.word(random);
        if (random.nextInt(4) == 0) {
            String variable = (name + ToolSet.pick(random, List.of("_token", "_x", ""))).toUpperCase(Locale.ROOT);
            String inGuest = random.nextBoolean() ? variable : "INNER";
            return new ExtraShare(
                    "--setenv " + inGuest + " \"$" + variable + "\"", "--setenv " + inGuest + " fixed", variable);
        }
        String ending = ToolSet.pick(random, List.of("", "", ".conf", ".json", ".sock"));
        String source = ToolSet.pick(random, PARENTS) + ToolSet.pick(random, List.of("/", "/.")) + name + ending;
        String inGuest = ToolSet.pick(
                random,
                List.of(
                        source,
                        "/" + ToolSet.word(random),
                        "/tmp/a/b/" + ToolSet.word(random),
                        "/opt/" + ToolSet.word(random),
                        "$PWD/" + ToolSet.word(random),
                        "'/two words'"));
        String option = ToolSet.pick(random, List.of("--bind", "--ro-bind", "--bind-try", "--ro-bind-try"));
        return new ExtraShare(
                option + " " + source + " " + inGuest, "--tmpfs " + inGuest, source.replace("$HOME", "~"));
    }

    String yaml(boolean sound) {
        String script =
                "exec env -i PATH=/usr/bin:/bin bwrap --unshare-all --new-session --die-with-parent --dev /dev --proc /proc --tmpfs /tmp"
                        + " --ro-bind /usr /usr --ro-bind /etc /etc --ro-bind-try /bin /bin --ro-bind-try /lib /lib --ro-bind-try /lib64 /lib64"
                        + " --bind $PWD $PWD --ro-bind $PWD/.git $PWD/.git " + (sound ? harmless : words)
                        + " -- \"$@\"";
        return Json.line(
                Json.object("name", "generated", "sandbox", Map.of("command", List.of("sh", "-c", script, "sh"))));
    }
}
