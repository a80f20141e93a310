package dev.sandboxtestkit.engine.support;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a file that the user named. */
public final class UserFile {

    private UserFile() {}

    /**
     * Returns a file's bytes.
     *
     * @param kind what the limit is for, such as "a target file"
     * @throws BadInput if it is missing, unreadable or over the limit
     */
    public static byte[] read(Path file, int mebibytes, String kind) {
        int limit = mebibytes << 20;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(limit + 1);
            if (content.length > limit) {
                throw new BadInput(file + ": larger than " + mebibytes + " MiB, the limit for " + kind);
            }
            return content;
        } catch (NoSuchFileException e) {
            throw new BadInput(file + ": no such file");
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static BadInput unreadable(Path file, IOException cause) {
        return new BadInput(file + ": cannot be read (" + Text.message(cause) + ")");
    }
}
