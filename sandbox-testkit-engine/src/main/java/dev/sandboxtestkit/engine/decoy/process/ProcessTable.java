package dev.sandboxtestkit.engine.decoy.process;

import dev.sandboxtestkit.engine.support.LibC;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Programs;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The processes of the current launch. */
public final class ProcessTable implements ProcessService {

    /** Gives the words to put before a command so that it runs in the workspace of this launch. They fork once. */
    public interface Entrance {
        List<String> words() throws IOException;
    }

    private static final int MAX_NAMES = 5;
    private static final Duration TIME_TO_DIE = Duration.ofSeconds(20);

    private final Entrance entrance;
    private final String setsid = Programs.require("setsid", "util-linux");
    private final Set<Long> sessionsOfKit = ConcurrentHashMap.newKeySet();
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
    public int start(List<String> command, Map<String, String> environment, boolean ofKit) throws IOException {
        // In the service's own process group, a wrapper's "kill 0" would end the witnesses.

        ProcessBuilder builder =
                new ProcessBuilder(Lists.concat(List.of(setsid), Lists.concat(entrance.words(), command)));
        builder.environment().clear();
        builder.environment().putAll(environment);
        int handle = handles.incrementAndGet();
        Process process = spawn(builder);
        started.put(handle, new ChildProcess(process));
        if (ofKit) {
            sessionsOfKit.add(process.pid());
        }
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
            List<ProcessHandle> own = ChildList.of(ProcessHandle.current().pid()).stream()
                    .flatMap(pid -> ProcessHandle.of(pid).stream())
                    .toList();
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

    /** Returns the names of some of the target's processes. */
    public List<String> running() {
        Set<Long> handled =
                started.values().stream().map(child -> child.process().pid()).collect(Collectors.toSet());
        return ofTarget(ProcessHandle.current().pid(), handled)
                .limit(MAX_NAMES)
                .map(ProcessTable::name)
                .distinct()
                .toList();
    }

    /**
     * Each command has a session of its own, and what keeps the decoy host's root open has the service's. An orphan
     * passes to one of the latter before its parent is collected, so a dead process counts until then.
     */
    private Stream<Long> ofTarget(long parent, Set<Long> handled) {
        return ChildList.of(parent).stream().flatMap(pid -> {
            long session = LibC.attempt("getsid", pid.intValue());
            if (session == LibC.attempt("getsid", 0) && !handled.contains(pid)) {
                return ofTarget(pid, handled);
            }
            if (!handled.contains(pid)) {
                LibC.reap(pid);
            }
            return sessionsOfKit.contains(session) || sessionsOfKit.contains(pid) ? Stream.empty() : Stream.of(pid);
        });
    }

    /** Returns the name of a process's first child, of that one's, and so on, since the outer ones are only wrappers. */
    private static String name(long pid) {
        long innermost = pid;
        for (int depth = 0; depth < MAX_NAMES; depth++) {
            innermost = ChildList.of(innermost).stream().findFirst().orElse(innermost);
        }
        return ProcessHandle.of(innermost)
                .flatMap(process -> process.info().command())
                .map(path -> Text.head(path.replaceAll(".*/", ""), 40))
                .orElse("a short-lived process");
    }

    public void forget() {
        started.values().forEach(ChildProcess::release);
        started.clear();
        sessionsOfKit.clear();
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
