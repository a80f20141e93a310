package dev.sandboxtestkit.engine.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Replaces a file in one step, so that a reader never sees half of it and a failed write loses nothing. */
public final class AtomicFile {

    private AtomicFile() {}

    /**
     * Writes text as UTF-8.
     *
     * @throws BadInput if it cannot be written; the file is then as it was
     */
    public static void write(Path file, String content) {
        Path draft = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID());
        try {
            try {
                Files.write(draft, content.getBytes(UTF_8));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new BadInput("Cannot write " + file + ": " + Text.message(e));
        }
    }
}
