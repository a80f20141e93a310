package dev.sandboxtestkit.engine.host;

import dev.sandboxtestkit.engine.resident.Resident;
import dev.sandboxtestkit.engine.resident.Setup;
import dev.sandboxtestkit.engine.support.Excerpt;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;

/** The resident's JVM, from its start to its end. */
final class ResidentProcess implements Closeable {

    private final ResidentCommand command;
    private final Process process;
    private final Excerpt said = new Excerpt(2000);
    private final Thread errors;

    ResidentProcess(boolean namespaces) throws IOException {
        command = new ResidentCommand(namespaces);
        try {
            process = command.start();
        } catch (IOException e) {
            command.close();
            throw e;
        }
        errors = Threads.start("resident errors", () -> said.drain(process.getErrorStream()));
    }

    /** Has the resident build its world. If it cannot, the process is ended and the failure has its last words. */
    DecoyHost open(Setup setup) throws IOException {
        try (command) {
            Resident resident = ResidentClient.connect(process);
            return new DecoyHost(this, resident, resident.open(setup));
        } catch (IOException e) {
            close();
            Threads.until(Duration.ofSeconds(1), () -> !errors.isAlive());
            throw new IOException(Text.message(e) + "\n" + said, e);
        }
    }

    @Override
    public void close() {
        try (command) {
            process.getOutputStream().close();
        } catch (IOException alreadyGone) {
            // It is waited for below either way.
        }
        if (!Threads.until(Duration.ofMinutes(1), () -> !process.isAlive())) {
            process.destroyForcibly();
        }
    }
}
