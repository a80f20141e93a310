package dev.sandboxtestkit.engine.check;

import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** The locks of all cases that share a launch. They are indexed, since a census plans thousands of cases. */
public final class LaunchLocks {
    private final Set<String> changed = new HashSet<>();
    private final NavigableSet<String> used = new TreeSet<>();

    public void add(ResourceLocks locks) {
        changed.addAll(locks.changes());
        used.addAll(locks.changes());
        used.addAll(locks.needs());
    }

    /** Says whether a further case may change what these use, or the other way round. */
    public boolean conflictWith(ResourceLocks locks) {
        return locks.changes().stream().anyMatch(lock -> mayChange(lock) || usesAnythingIn(lock))
                || locks.needs().stream().anyMatch(this::mayChange);
    }

    private boolean mayChange(String lock) {
        for (int end = lock.length(); end > 0; end = lock.lastIndexOf('/', end - 1)) {
            if (changed.contains(lock.substring(0, end))) {
                return true;
            }
        }
        return changed.contains("/");
    }

    private boolean usesAnythingIn(String lock) {
        if (lock.equals("/")) {
            return !used.isEmpty();
        }
        String first = used.ceiling(lock + "/");
        return used.contains(lock) || (first != null && first.startsWith(lock + "/"));
    }
}
