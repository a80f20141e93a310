package dev.sandboxtestkit.engine.resident;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The processes of the current launch. */
final class Children {

    private static final Duration TIME_TO_DIE = Duration.ofSeconds(20);

    private final Map<Integer, Child> started = new ConcurrentHashMap<>();
    private final AtomicInteger handles = new AtomicInteger();

    /** One lasting thread starts every child: a sandbox that dies with its parent dies with that thread, and a keyring is a thread's. */
    private final ExecutorService spawner = Executors.newSingleThreadExecutor(work -> new Thread(() -> {
        LibC.leaveKeyring();
        work.run();
    }));

    int start(List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().clear();
        builder.environment().putAll(environment);
        int handle = handles.incrementAndGet();
        started.put(handle, new Child(spawn(builder)));
        return handle;
    }

    Child get(int handle) throws IOException {
        Child child = started.get(handle);
        if (child == null) {
            throw new IOException("the process belongs to an earlier launch");
        }
        return child;
    }

    /** Kills and collects every descendant. Orphans are descendants too, because the resident adopts them. */
    void endAll() throws IOException {
        started.values().forEach(Child::noteEnding);
        boolean ended = Threads.until(TIME_TO_DIE, () -> {
            List<ProcessHandle> own = Offspring.some();
            List<ProcessHandle> left =
                    own.isEmpty() ? ProcessHandle.current().descendants().toList() : own;
            left.forEach(LibC::killGroupOf);
            left.forEach(ProcessHandle::destroyForcibly);
            left.forEach(process -> LibC.reap(process.pid()));
            return left.isEmpty();
        });
        if (!ended) {
            throw new IOException("some processes of the target would not end");
        }
    }

    /** Counts the descendants that are not just waiting to be collected. */
    int running() {
        return (int)
                ProcessHandle.current().descendants().filter(Children::runs).count();
    }

    private static boolean runs(ProcessHandle process) {
        try {
            String status = Files.readString(Path.of("/proc/" + process.pid() + "/stat"), ISO_8859_1);
            return !status.substring(status.lastIndexOf(')') + 1).startsWith(" Z");
        } catch (IOException goneOrNoProc) {
            return process.isAlive();
        }
    }

    void forget() {
        started.values().forEach(Child::release);
        started.clear();
    }

    private Process spawn(ProcessBuilder builder) throws IOException {
        try {
            return spawner.submit(builder::start).get();
        } catch (ExecutionException e) {
            throw new IOException(Text.message(e), e);
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }
}
