package dev.sandboxtestkit.engine.decoy.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sandboxtestkit.engine.support.Excerpt;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** A started process, whose output is passed on no faster than the kit takes it. */
final class ChildProcess {

    private static final byte[] END = {};

    /** How long output may still arrive after the exit. A survivor can keep the pipe open for ever. */
    private static final long QUIET_MILLIS = 250;

    private final Process process;

    private final BlockingQueue<byte[]> output = new ArrayBlockingQueue<>(16);
    private final Excerpt said = new Excerpt(2000);
    private final Thread outputReader;
    private final Thread errorReader;
    private volatile boolean outputEnded;
    private volatile boolean endedByKit;

    ChildProcess(Process process) {
        this.process = process;

        errorReader = Threads.start(
                "error stream", () -> alone(process.getErrorStream(), () -> said.drain(process.getErrorStream())));
        outputReader = Threads.start("output stream", () -> alone(process.getInputStream(), this::pump));
    }

    Process process() {
        return process;
    }

    byte[] read() throws IOException {
        try {
            while (!outputEnded) {
                boolean exited = !process.isAlive();
                byte[] next = output.poll(QUIET_MILLIS, TimeUnit.MILLISECONDS);
                if (next != null && next.length > 0) {
                    return next;
                }
                outputEnded = next != null || exited;
            }
            return END;
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }

    void signal(boolean kill) {
        // The process itself is the way into the decoy host, and the command is its child.
        process.children().forEach(kill ? ProcessHandle::destroyForcibly : ProcessHandle::destroy);
    }

    void noteEnding() {
        endedByKit = endedByKit || process.isAlive();
    }

    String lastOutput() {
        Threads.until(Duration.ofMillis(QUIET_MILLIS), () -> process.isAlive() || !errorReader.isAlive());
        return said + (process.isAlive() || endedByKit ? "" : "\n(exit status " + process.exitValue() + ")");
    }

    void release() {
        outputReader.interrupt();
    }

    /**
     * When a process exits, the JDK takes its stream's lock and reads into memory for as long as more arrives, which with
     * a flooding survivor is until the heap is full. Holding the lock keeps it out.
     */
    private static void alone(InputStream stream, Threads.Work reading) throws IOException, InterruptedException {
        synchronized (stream) {
            reading.run();
        }
    }

    private void pump() throws IOException, InterruptedException {
        InputStream in = process.getInputStream();
        byte[] buffer = new byte[64 * 1024];
        for (int n = in.read(buffer); n > 0; n = in.read(buffer)) {
            said.append(new String(buffer, 0, n, UTF_8));
            output.put(Arrays.copyOf(buffer, n));
        }
        output.put(END);
    }
}
