package dev.sandboxtestkit.engine.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** Any bytes are a baseline that survives rewriting, or a report that equals itself, or are refused with a message. */
public final class SavedFileFuzzer {

    private SavedFileFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Path file = Files.write(Path.of("saved.json"), data);
        unlessRefused(() -> new Diff(file, file))
                .ifPresent(
                        diff -> assertThat(diff.hasRegression()).as(diff.text()).isFalse());
        Optional<Baseline> baseline = unlessRefused(() -> Baseline.read(file));
        if (baseline.isPresent()) {
            assertThat(Baseline.read(Files.writeString(file, baseline.get().json())))
                    .isEqualTo(baseline.get());
        }
    }

    private static <T> Optional<T> unlessRefused(Supplier<T> reader) {
        try {
            return Optional.of(reader.get());
        } catch (BadInput refused) {
            return Optional.empty();
        }
    }
}
