package dev.sandboxtestkit.engine.profile;

import dev.sandboxtestkit.engine.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Any bytes are an OSV record whose versions can be compared, or are refused with a message. */
public final class AdvisoryFuzzer {

    private AdvisoryFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        try {
            Advisory.osv(Files.write(Path.of("osv.json"), data)).ifPresent(advisory -> advisory.affects("1.2.3"));
        } catch (BadInput refused) {
            // That is the answer to bad input.
        }
    }
}
