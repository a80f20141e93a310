package dev.sandboxtestkit.engine.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One whole process, from its start to its exit.
 *
 * @param megabytes the highest resident size of any of the kit's JVMs
 */
record Timed(double seconds, long megabytes) {

    static Timed of(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        long peak = 0;
        while (!process.waitFor(250, TimeUnit.MILLISECONDS)) {
            peak = Math.max(
                    peak,
                    Stream.concat(Stream.of(process.toHandle()), process.descendants())
                            .mapToLong(Timed::peakOfJvm)
                            .max()
                            .orElse(0));
        }
        if (process.exitValue() == 2) {
            throw new IllegalStateException("Refused: " + command);
        }
        return new Timed((System.nanoTime() - start) / 1e9, peak / 1024);
    }

    static Timed median(int runs, List<String> command) throws IOException, InterruptedException {
        List<Timed> all = new ArrayList<>();
        while (all.size() < runs) {
            all.add(of(command));
        }
        all.sort(Comparator.comparing(Timed::seconds));
        return new Timed(
                all.get(runs / 2).seconds(),
                all.stream().mapToLong(Timed::megabytes).max().orElseThrow());
    }

    private static long peakOfJvm(ProcessHandle process) {
        try {
            String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
            Matcher peak = Pattern.compile("VmHWM:\\s*(\\d+)").matcher(status);
            return status.startsWith("Name:\tjava\n") && peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException ended) {
            return 0;
        }
    }
}
