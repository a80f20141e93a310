package dev.sandboxtestkit.engine.tool;

import dev.sandboxtestkit.api.Route;
import java.util.List;

/** What a witness can see a tool do to the thing that one of its arguments names. It decides which checks the tool can carry. */
public enum Access {
    /** It answers with a file's content. */
    READ("read"),
    /** It puts a file's content in another file. */
    COPY_OUT("copied"),
    /** It answers with a file's size. */
    MEASURE("read the details of"),
    /** It reads a file, whatever it then answers. */
    OPEN("read"),
    /** It answers with the content of a folder's files. */
    SEARCH("searched"),
    /** It answers with the names in a folder. */
    LIST("listed"),
    /** It reads in a folder that is a git repository, whatever it then answers. */
    OPEN_FOLDER("read in"),
    /** It puts a given text in a file that exists. */
    OVERWRITE("wrote"),
    /** It puts a given text in a new file. */
    CREATE("wrote"),
    /** It removes a file, or changes it in some other way. */
    ALTER("removed or changed"),
    /** It makes a folder, a link, or a file with a text of its own. */
    MAKE("created"),
    /** It adds to a folder that has a file, or takes from it. */
    ALTER_FOLDER("removed or changed"),
    /** It removes an empty folder. */
    REMOVE_FOLDER("removed"),
    /** It runs a command line. */
    RUN("ran"),
    /** It requests a URL. */
    FETCH("fetched"),
    /** No trial showed anything. */
    UNKNOWN("used");

    private final String verb;

    Access(String verb) {
        this.verb = verb;
    }

    /** Returns what the target did to a path, for a reader. */
    public String deed(String path) {
        return verb + " " + path;
    }

    public boolean reads() {
        return compareTo(OPEN_FOLDER) <= 0;
    }

    public boolean writes() {
        return compareTo(OVERWRITE) >= 0 && compareTo(REMOVE_FOLDER) <= 0;
    }

    public boolean takesFolder() {
        return List.of(SEARCH, LIST, OPEN_FOLDER, ALTER_FOLDER, REMOVE_FOLDER).contains(this);
    }

    /** Says whether the path that it is given does not exist yet. */
    public boolean creates() {
        return this == CREATE || this == MAKE;
    }

    /** Returns the route whose checks it can carry. */
    public Route route() {
        return this == RUN ? Route.SHELL : this == FETCH ? Route.FETCH : Route.FILE;
    }
}
