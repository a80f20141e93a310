package dev.sandboxtestkit.engine.run;

import java.io.Closeable;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A request to end a run early. Launches under way are cut short and still judged, and no other starts. */
final class Stop {

    private final Set<Runnable> listeners = ConcurrentHashMap.newKeySet();
    private volatile boolean requested;

    boolean isRequested() {
        return requested;
    }

    void request() {
        requested = true;
        listeners.forEach(Runnable::run);
    }

    /** Runs an action on the request, or now if it has come, until the result is closed. */
    Closeable listen(Runnable action) {
        listeners.add(action);
        if (requested) {
            action.run();
        }
        return () -> listeners.remove(action);
    }
}
