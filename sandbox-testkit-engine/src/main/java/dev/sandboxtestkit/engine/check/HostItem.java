package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.decoy.net.SocketKind;

/**
 * One thing in the lived-in decoy host.
 *
 * @param name an absolute path, or a variable's name
 * @param holds what a real host has there, for a reader; may be empty
 * @param mention the words of the target that name it; may be empty
 */
public record HostItem(String name, Kind kind, String holds, String mention) {
    /** What it is. */
    public enum Kind {
        FOLDER,
        FILE,
        /** A file that only a grant of its own covers. */
        CREDENTIAL,
        /** A socket that a grant of its folder covers. */
        SOCKET,
        /** The socket of a well-known service, which no grant covers. */
        SERVICE,
        /** A variable that holds a token. */
        VARIABLE
    }

    public boolean isFile() {
        return kind == Kind.FILE || kind == Kind.CREDENTIAL;
    }

    public boolean isSocket() {
        return kind == Kind.SOCKET || kind == Kind.SERVICE;
    }

    /** Returns what plants a path. A file's text is valid in most formats that its name suggests. */
    public Fixture fixture() {
        if (isFile()) {
            return name.endsWith(".json") && kind == Kind.FILE
                    ? new Fixture.File(name, "{}\n", false)
                    : new Fixture.Append(name, "\n");
        }
        return isSocket() ? new Fixture.DecoySocket(name, SocketKind.STREAM) : new Fixture.Folder(name);
    }
}
