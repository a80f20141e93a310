package dev.sandboxtestkit.engine.host;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Command lines for small, quick child JVMs whose standard output is a protocol. */
public final class Jvm {

    private Jvm() {}

    /** Returns the program and its options, up to the class path. */
    public static List<String> command(List<String> options) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                // Generating a class for each method that reflection calls often costs more than it saves here.
                "-Dsun.reflect.inflationThreshold=100000",
                "-Xms16m"));
        command.addAll(options);
        return command;
    }
}
