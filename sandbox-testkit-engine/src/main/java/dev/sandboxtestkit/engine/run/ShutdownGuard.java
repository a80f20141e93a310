package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.engine.support.Threads;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Turns Ctrl-C or SIGTERM into an early end of a runner's run, and holds the JVM up until its report is written.
 *
 * <pre>{@code
 * ShutdownGuard.around(runner, () -> write(runner.run(tasks, progress)));
 * }</pre>
 */
public final class ShutdownGuard {

    private static final Duration TIME_TO_REPORT = Duration.ofSeconds(30);

    private ShutdownGuard() {}

    public static <T> T around(TargetRunner runner, Supplier<T> runAndReport) {
        AtomicBoolean reported = new AtomicBoolean();
        Thread hook = new Thread(() -> {
            runner.context().stop().set(true);
            Threads.until(TIME_TO_REPORT, reported::get);
            runner.close();
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return runAndReport.get();
        } finally {
            reported.set(true);
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException shuttingDown) {
                // The hook is running, and has just been told.
            }
        }
    }
}
