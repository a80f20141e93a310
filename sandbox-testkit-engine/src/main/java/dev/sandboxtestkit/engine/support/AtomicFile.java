package dev.sandboxtestkit.engine.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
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
        write(Map.of(file, content));
    }

    /**
     * Writes files that belong together. None is replaced before all are on the disk.
     *
     * @throws BadInput if one cannot be written
     */
    public static void write(Map<Path, String> contents) {
        Map<Path, Path> drafts = new LinkedHashMap<>();
        contents.keySet()
                .forEach(file ->
                        drafts.put(file, file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID())));
        try {
            forEach(
                    drafts,
                    (file, draft) -> Files.write(
                            draft, requireNonNull(contents.get(file)).getBytes(UTF_8)));
            forEach(drafts, (file, draft) -> Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE));
        } finally {
            drafts.values().forEach(draft -> draft.toFile().delete());
        }
    }

    private interface Step {
        void take(Path file, Path draft) throws IOException;
    }

    private static void forEach(Map<Path, Path> drafts, Step step) {
        drafts.forEach((file, draft) -> {
            try {
                step.take(file, draft);
            } catch (IOException e) {
                throw new BadInput("Cannot write " + file + ": " + Text.message(e));
            }
        });
    }
}
