package dev.sandboxtestkit.engine.support;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The C library, for the system calls that Java 17 cannot make. */
public final class LibC {

    private static final int PR_SET_CHILD_SUBREAPER = 36;
    private static final int WNOHANG = 1;
    private static final int SIGKILL = 9;
    private static final long KEYCTL_JOIN_SESSION_KEYRING = 1;
    private static final NativeLibrary LIBRARY = NativeLibrary.getInstance(Platform.C_LIBRARY_NAME);

    private LibC() {}

    /** Calls a function that returns -1 and sets errno when it fails. */
    public static int call(String name, @Nullable Object... arguments) throws IOException {
        int result = attempt(name, arguments);
        if (result == -1) {
            int errno = Native.getLastError();
            throw new IOException(
                    name + ": " + LIBRARY.getFunction("strerror").invokeString(new Object[] {errno}, false));
        }
        return result;
    }

    /** Calls a function whose failure needs no handling. */
    public static int attempt(String name, @Nullable Object... arguments) {
        return LIBRARY.getFunction(name).invokeInt(arguments);
    }

    /** Says whether this thread's last failed call only had nothing to do (EAGAIN on Linux). */
    public static boolean wouldHaveBlocked() {
        return Native.getLastError() == 11;
    }

    /** Gives up the user's terminal, so that no target can type into it, and adopts orphans so that none gets away. */
    public static void detach() {
        attempt("setsid");
        if (Platform.isLinux()) {
            attempt("prctl", PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
        }
    }

    /** Gives this thread, and what it starts, an empty session keyring in place of the user's. */
    public static void leaveKeyring() {
        Long keyctl = Map.of("x86-64", 250L, "aarch64", 219L, "riscv64", 219L).get(Platform.ARCH);
        if (Platform.isLinux() && keyctl != null) {
            attempt("syscall", keyctl, KEYCTL_JOIN_SESSION_KEYRING, null);
        }
    }

    /** Kills a descendant's process group in one step, which a process that keeps forking cannot outrun. */
    public static void killGroupOf(ProcessHandle descendant) {
        int group = attempt("getpgid", (int) descendant.pid());
        // isAlive() compares start times, so the id had not passed to a stranger.
        if (group > 1 && group != attempt("getpgid", 0) && descendant.isAlive()) {
            attempt("kill", -group, SIGKILL);
        }
    }

    /** Collects a dead child that the JVM did not start. */
    public static void reap(long pid) {
        attempt("waitpid", (int) pid, null, WNOHANG);
    }

    public static void exitNow() {
        attempt("_exit", 0);
    }
}
