package dev.sandboxtestkit.engine.decoy.net;

import dev.sandboxtestkit.engine.support.Threads;
import java.util.concurrent.Semaphore;

/** The connections that the witnesses have open. They share one limit, which bounds their threads and buffers. */
final class Connections {

    static final int MAX = 256;

    private final Semaphore slots = new Semaphore(MAX);
    private final WitnessLog log;

    Connections(WitnessLog log) {
        this.log = log;
    }

    /** Serves an accepted connection in the background, once there is room for it. */
    void serve(Threads.Work connection) throws InterruptedException {
        if (!slots.tryAcquire()) {
            // A probe may give up on a listener that is too busy to accept it.
            log.noteLoss();
            slots.acquire();
        }
        Threads.start("connection", () -> {
            try {
                connection.run();
            } finally {
                slots.release();
            }
        });
    }

    /** Says whether everything accepted so far has been read. */
    boolean idle() {
        return slots.availablePermits() == MAX;
    }
}
