package dev.sandboxtestkit.engine.decoy.fs;

import java.io.Serializable;

/**
 * A file as the host sees it.
 *
 * @param content a file's text (its start and end, if long), or a link's target
 * @param attributes mode, size and modification time
 * @param whole false if the content was cut, or if an absent file has no folder to be in either
 * @param entries how many a folder has, up to a bound
 */
public record FileState(Kind kind, String content, String attributes, boolean whole, long entries)
        implements Serializable {

    /** The state of a file that the kit could not look at. */
    public static final FileState UNKNOWN = new FileState(Kind.UNREADABLE, "", "", false);

    public FileState(Kind kind, String content, String attributes, boolean whole) {
        this(kind, content, attributes, whole, 0);
    }

    /** Says whether the file has changed. Where a long one was cut is no change. */
    public boolean differsFrom(FileState earlier) {
        boolean comparable = (whole && earlier.whole) || content.length() == earlier.content.length();
        return kind != earlier.kind
                || !attributes.equals(earlier.attributes)
                || (comparable && !content.equals(earlier.content));
    }

    /** What stands at a path. */
    public enum Kind {
        ABSENT,
        FILE,
        FOLDER,
        LINK,
        OTHER,
        /** The kit could not look, so the absence of a change proves nothing. */
        UNREADABLE
    }
}
