package example;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/** Mends sandboxes/mendable.yaml after the first run, so that Surefire's rerun meets a sound sandbox. */
public final class Mender implements TestExecutionListener {

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        Path sandbox = Path.of(System.getProperty("sandbox"));
        if (sandbox.endsWith("mendable.yaml")) {
            try {
                Files.writeString(sandbox.resolveSibling("mended"), "");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
