package dev.sandboxtestkit.engine.hostile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A check in a JVM of its own, whose memory is measured. */
final class Watched {

    private static final long MAX_KILOBYTES = 300 * 1000;
    private static final long MAX_TRANSCRIPT = 8 << 20;
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+)");

    private Watched() {}

    /** Runs the first check of a folder, and fails if one of the kit's JVMs, or the transcript, outgrows its bound. */
    static CliResult check(Path folder, String target, String... options) throws IOException {
        Process kit = Cli.in(folder).inChildJvm(Map.of()).startCheck(target, options);
        LongSummaryStatistics peaks = new LongSummaryStatistics();
        try {
            await().atMost(Duration.ofMinutes(2)).until(() -> {
                jvms(kit).mapToLong(Watched::peakKilobytes).forEach(peaks);
                return !kit.isAlive();
            });
        } finally {
            kit.destroyForcibly();
        }
        CliResult result = resultOf(kit, folder);
        assertThat(peaks.getMax()).as("resident kilobytes").isBetween(1L, MAX_KILOBYTES);
        assertThat(Files.size(result.reports().resolve("transcript.jsonl")))
                .as("the transcript's bytes")
                .isLessThan(MAX_TRANSCRIPT);
        return result;
    }

    /** Returns the result of the first check of a folder, once it has ended. */
    static CliResult resultOf(Process kit, Path folder) {
        return new CliResult(kit.onExit().join().exitValue(), "", "", folder.resolve("report-1"));
    }

    /** Returns the kit and its residents. */
    static Stream<ProcessHandle> jvms(Process kit) {
        return Stream.concat(Stream.of(kit.toHandle()), kit.descendants())
                .filter(process -> process.info().command().orElse("").endsWith("/java"));
    }

    private static long peakKilobytes(ProcessHandle process) {
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException ended) {
            return 0;
        }
    }
}
