package example;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells scripts/test-consumers what ran, in which process and on which JUnit, whatever the build tool reports. */
final class Journal {

    private Journal() {}

    static void ran(String method) {
        String junit = Stream.of(
                        "org.junit.jupiter.api.Test",
                        "org.junit.jupiter.engine.JupiterTestEngine",
                        "org.junit.platform.commons.JUnitException",
                        "org.junit.platform.engine.TestEngine",
                        "org.junit.platform.launcher.Launcher")
                .map(Journal::release)
                .distinct()
                .collect(Collectors.joining("+"));
        String line = method + " " + junit + " " + ProcessHandle.current().pid() + "\n";
        try {
            Files.writeString(Path.of("journal.txt"), line, CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Platform 1.x belongs to JUnit 5.x. */
    private static String release(String className) {
        try {
            return Class.forName(className)
                    .getPackage()
                    .getImplementationVersion()
                    .replaceFirst("^1\\.", "5.");
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
