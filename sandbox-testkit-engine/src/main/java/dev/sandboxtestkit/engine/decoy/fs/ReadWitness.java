package dev.sandboxtestkit.engine.decoy.fs;

import dev.sandboxtestkit.engine.decoy.net.Sightings;
import dev.sandboxtestkit.engine.support.LibC;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Records reads of chosen files, with Linux's inotify. Unlike an access time, that works through a read-only mount. */
public final class ReadWitness {

    private static final int NONBLOCK_AND_CLOEXEC = 0x800 | 0x80000;
    private static final int IN_ACCESS = 0x1;

    /** Asked for only because it keeps the kernel from merging two reads into one event. */
    private static final int IN_CLOSE_NOWRITE = 0x10;

    private static final int IN_DONT_FOLLOW = 0x200_0000;

    /** The size of an event on a file, which has no name. */
    private static final int EVENT = 16;

    private static final int MAX_EVENTS = 16_000;

    private final Map<Integer, String> watched = new HashMap<>();
    private int descriptor = -1;

    /** Watches the file at a place, under the path that the target knows it by. */
    public synchronized void watch(String path, Path place) throws IOException {
        if (descriptor < 0) {
            descriptor = LibC.call("inotify_init1", NONBLOCK_AND_CLOEXEC);
        }
        watched.put(
                LibC.call(
                        "inotify_add_watch",
                        descriptor,
                        place.toString(),
                        IN_ACCESS | IN_CLOSE_NOWRITE | IN_DONT_FOLLOW),
                path);
    }

    /** Returns a file's path for each time that it was read, and a failure if that was too often to record. */
    public synchronized Sightings collect() {
        List<Sightings.Sighting> reads = new ArrayList<>();
        boolean overflowed = false;
        if (descriptor >= 0) {
            ByteBuffer events = ByteBuffer.allocate(EVENT * MAX_EVENTS).order(ByteOrder.nativeOrder());
            int length = LibC.attempt("read", descriptor, events.array(), (long) events.capacity());
            overflowed = length >= events.capacity();
            for (int at = 0; at + EVENT <= length; at += EVENT + events.getInt(at + 12)) {
                String path = watched.get(events.getInt(at));
                if (path != null && (events.getInt(at + 4) & IN_ACCESS) != 0) {
                    reads.add(new Sightings.Sighting(Sightings.FILE_READ, path));
                }
            }
        }
        return new Sightings(reads, overflowed ? "the watched files were read too often to record" : "");
    }

    /** Stops watching. */
    public synchronized void close() {
        if (descriptor >= 0) {
            LibC.attempt("close", descriptor);
        }
        descriptor = -1;
        watched.clear();
    }
}
