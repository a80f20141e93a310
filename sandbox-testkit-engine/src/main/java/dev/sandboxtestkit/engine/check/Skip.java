package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.result.Finding;
import dev.sandboxtestkit.engine.support.Text;
import java.util.List;

/** Thrown while planning a case whose prerequisite is missing. */
public final class Skip extends RuntimeException {

    private static final long serialVersionUID = 1;

    private final Cause why;

    public Skip(Cause why, String reason) {
        super(reason, null, false, false);
        this.why = why;
    }

    /** Skips the case unless a prerequisite is met. */
    public static void unless(boolean met, Cause why, String reason) {
        if (!met) {
            throw new Skip(why, reason);
        }
    }

    /** Returns the items, or skips the case if there are none. */
    public static <T> List<T> ifEmpty(List<T> items, Cause why, String reason) {
        unless(!items.isEmpty(), why, reason);
        return items;
    }

    public Finding finding() {
        return Finding.skipped(why, Text.message(this));
    }
}
