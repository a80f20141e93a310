package dev.sandboxtestkit.engine.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds out whether a person is watching. */
final class Terminal {

    private Terminal() {}

    static boolean showsErrors() {
        return isTerminal(2);
    }

    static boolean wantsColour() {
        return isTerminal(1)
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
    }

    /** {@code System.console()} is no guide: on some JDKs it exists when the streams are redirected. */
    private static boolean isTerminal(int descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString()
                    .matches("/dev/(pts/|tty).*");
        } catch (IOException notLinux) {
            return false;
        }
    }
}
