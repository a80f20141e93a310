package dev.sandboxtestkit.engine.support;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Joins lists. */
public final class Lists {

    private Lists() {}

    /** Returns the items of both, in order. */
    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
