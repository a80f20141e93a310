package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.PathRules;

/** How one system writes the paths of a decoy host on Jimfs. */
public record JimfsPaths(PathRules system) {

    public static final String OTHER_DRIVE = "D:";
    public static final String SHARE = "\\\\decoy.invalid\\share";

    /** Returns a decoy path, which may start with a drive or the share, as this system writes it. */
    public String spell(String path) {
        return system == PathRules.WINDOWS ? (path.startsWith("/") ? "C:" : "") + path.replace('/', '\\') : path;
    }
}
