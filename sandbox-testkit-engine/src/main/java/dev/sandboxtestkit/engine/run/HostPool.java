package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.resident.Layout;
import dev.sandboxtestkit.engine.resident.Setup;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.Closeable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Decoy hosts for launches to run on, one launch each at a time, in the order of submission. A further host costs a
 * JVM, so it starts only when launches are kept waiting.
 */
final class HostPool implements Closeable {

    /** Work on a host. */
    interface Job<T> {
        T run(DecoyHost host);
    }

    /** About what a host takes to start: a shorter wait is over before a new one could help. */
    private static final long PATIENCE_MILLIS = 800;

    private static final int LONG_QUEUE = 4;

    private final Setup setup;
    private final int limit;
    private final Layout layout;
    private final BlockingQueue<Waiting<?>> queue = new LinkedBlockingQueue<>();
    private final List<DecoyHost> all = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Threads.pool("launch");
    private final AtomicInteger workers = new AtomicInteger(1);
    private final AtomicLong firstJobMillis = new AtomicLong(-1);

    private record Waiting<T>(Job<T> job, CompletableFuture<T> result) {

        void runOn(DecoyHost host) {
            try {
                result.complete(job.run(host));
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        }
    }

    HostPool(Setup setup, int jobs) {
        this.setup = setup;
        // Plain hosts differ in their paths and ports, so one plan cannot serve two of them.
        this.limit = setup.namespaces() ? jobs : 1;
        DecoyHost first = DecoyHost.start(setup);
        this.layout = first.layout();
        all.add(first);
        threads.execute(() -> serve(first));
    }

    Layout layout() {
        return layout;
    }

    synchronized <T> CompletableFuture<T> submit(Job<T> job) {
        if (threads.isShutdown()) {
            throw new CancellationException("the run has ended");
        }
        Waiting<T> waiting = new Waiting<>(job, new CompletableFuture<>());
        queue.add(waiting);
        if (workers.get() < limit) {
            if (queue.size() >= LONG_QUEUE * workers.get()) {
                grow();
            } else {
                CompletableFuture.delayedExecutor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                        .execute(() -> {
                            if (queue.contains(waiting)) {
                                grow();
                            }
                        });
            }
        }
        return waiting.result();
    }

    /** Waits for a job, and throws what it threw. */
    static <T> T await(CompletableFuture<T> job) {
        try {
            return job.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            threads.shutdownNow();
            queue.forEach(waiting -> waiting.result().cancel(false));
        }
        all.forEach(DecoyHost::close);
        // A host that is still starting is closed by its own thread.
        Threads.until(Duration.ofMinutes(1), threads::isTerminated);
    }

    /** Starts one more host, if it may. Quick launches keep a core busy each, so they get no more hosts than cores. */
    synchronized void grow() {
        boolean quick = firstJobMillis.get() >= 0 && firstJobMillis.get() < PATIENCE_MILLIS;
        if (threads.isShutdown()
                || workers.get() >= limit
                || (quick && workers.get() >= Runtime.getRuntime().availableProcessors())) {
            return;
        }
        workers.incrementAndGet();
        threads.execute(() -> {
            try (DecoyHost host = DecoyHost.start(setup)) {
                all.add(host);
                serve(host);
            } catch (BadInput noRoom) {
                // The first host started in the same way, and takes the work.
            }
        });
    }

    private void serve(DecoyHost host) {
        try {
            while (!threads.isShutdown()) {
                Waiting<?> next = queue.take();
                long start = System.nanoTime();
                next.runOn(host);
                if (host.equals(all.get(0))) {
                    firstJobMillis.compareAndSet(-1, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
                }
            }
        } catch (InterruptedException closed) {
            // The flag stays clear, so that closing the host can wait for it.
        }
    }
}
