package dev.sandboxtestkit.engine.decoy.fs;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** The files of a decoy host, and the way into it. */
public interface DecoyFileSystem extends Closeable {

    String home();

    List<String> systemFolders();

    FileTree tree();

    /** Replaces the tree with an empty one. No process of the last launch may be left. */
    void reset() throws IOException;

    /** Returns the words to put before a command so that it runs in this launch; they fork once. */
    List<String> entrance() throws IOException;
}
