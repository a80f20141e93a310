package dev.sandboxtestkit.engine.host;

import dev.sandboxtestkit.engine.support.Threads;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Starts the usual kind of resident while the command line is still reading its arguments and the target, since each
 * takes about as long as the other. The first decoy host of that kind takes it over.
 */
public final class HeadStart implements AutoCloseable {

    private static final AtomicReference<@Nullable CompletableFuture<Optional<ResidentProcess>>> WAITING =
            new AtomicReference<>();

    public HeadStart() {
        CompletableFuture<Optional<ResidentProcess>> starting = new CompletableFuture<>();
        WAITING.set(starting);
        Threads.start("head start", () -> {
            try {
                starting.complete(Optional.of(new ResidentProcess(true)));
            } finally {
                // If it failed, the host that needs it tries again and says why.
                starting.complete(Optional.empty());
            }
        });
    }

    static Optional<ResidentProcess> take() {
        return Optional.ofNullable(WAITING.getAndSet(null)).flatMap(CompletableFuture::join);
    }

    /** Ends the resident if no host took it. */
    @Override
    public void close() {
        take().ifPresent(ResidentProcess::close);
    }
}
