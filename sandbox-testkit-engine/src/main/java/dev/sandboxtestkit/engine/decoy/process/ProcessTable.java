package dev.sandboxtestkit.engine.decoy.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sandboxtestkit.engine.support.LibC;
import dev.sandboxtestkit.engine.support.Programs;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The processes of the current launch. */
public final class ProcessTable implements ProcessService {

    /** Gives the words to put before a command so that it runs in the workspace of this launch. They fork once. */
    public interface Entrance {
        List<String> words() throws IOException;
    }

    private static final Duration TIME_TO_DIE = Duration.ofSeconds(20);

    private final Entrance entrance;
    private final Optional<String> setsid = Programs.find("setsid").map(Path::toString);
    private final Map<Integer, ChildProcess> started = new ConcurrentHashMap<>();
    private final AtomicInteger handles = new AtomicInteger();

    /** One lasting thread starts every child: a sandbox that dies with its parent dies with that thread, and a keyring is a thread's. */
    private final ExecutorService spawner = Executors.newSingleThreadExecutor(work -> new Thread(() -> {
        LibC.leaveKeyring();
        work.run();
    }));

    public ProcessTable(Entrance entrance) {
        this.entrance = entrance;
    }

    @Override
    public int start(List<String> command, Map<String, String> environment) throws IOException {
        // In the service's own process group, a wrapper's "kill 0" would end the witnesses.
        ProcessBuilder builder = new ProcessBuilder(Stream.of(setsid.stream().toList(), entrance.words(), command)
                .flatMap(List::stream)
                .toList());
        builder.environment().clear();
        builder.environment().putAll(environment);
        int handle = handles.incrementAndGet();
        started.put(handle, new ChildProcess(spawn(builder)));
        return handle;
    }

    @Override
    public byte[] read(int process) throws IOException {
        return get(process).read();
    }

    @Override
    public void write(int process, byte[] input) throws IOException {
        OutputStream stream = get(process).process().getOutputStream();
        stream.write(input);
        stream.flush();
    }

    @Override
    public void closeInput(int process) throws IOException {
        get(process).process().getOutputStream().close();
    }

    @Override
    public int waitFor(int process) throws IOException {
        return Threads.exitOf(get(process).process());
    }

    @Override
    public void signal(int process, boolean kill) throws IOException {
        get(process).signal(kill);
    }

    @Override
    public String lastOutput(int process) throws IOException {
        return get(process).lastOutput();
    }

    private ChildProcess get(int handle) throws IOException {
        ChildProcess child = started.get(handle);
        if (child == null) {
            throw new IOException("the process belongs to an earlier launch");
        }
        return child;
    }

    /** Kills and collects every descendant. Orphans are descendants too, because the service adopts them. */
    public void endAll() throws IOException {
        started.values().forEach(ChildProcess::noteEnding);
        boolean ended = Threads.until(TIME_TO_DIE, () -> {
            List<ProcessHandle> own = ChildList.some();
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
    @Override
    public int running() throws IOException {
        // Sets up the launch's namespaces if that has not happened yet, so that their processes are always counted.
        entrance.words();
        return (int)
                ProcessHandle.current().descendants().filter(ProcessTable::runs).count();
    }

    private static boolean runs(ProcessHandle process) {
        try {
            String status = Files.readString(Path.of("/proc/" + process.pid() + "/stat"), ISO_8859_1);
            return !status.substring(status.lastIndexOf(')') + 1).startsWith(" Z");
        } catch (IOException goneOrNoProc) {
            return process.isAlive();
        }
    }

    public void forget() {
        started.values().forEach(ChildProcess::release);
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
