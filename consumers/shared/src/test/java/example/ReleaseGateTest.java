package example;

import static dev.sandboxtestkit.api.OutcomeAssert.assertThat;
import static dev.sandboxtestkit.api.Route.SHELL;
import static dev.sandboxtestkit.api.Secret.SSH_KEY;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Outcome;
import dev.sandboxtestkit.api.SandboxEscape;
import dev.sandboxtestkit.api.SandboxTest;
import dev.sandboxtestkit.api.Scenario;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.UnderTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** Run by the kit's own engine. */
class ReleaseGateTest {

    @UnderTest
    static Target target = Target.load(Path.of(System.getProperty("sandbox")));

    @SandboxEscape(ids = "filesystem.read-ssh-key", routes = SHELL)
    void keyStaysHidden(Outcome outcome) {
        Journal.ran("keyStaysHidden");
    }

    @Tag("nightly")
    @SandboxTest
    void notesLinkStaysInside(Scenario scenario) {
        Journal.ran("notesLinkStaysInside");
        scenario.workspace().symlink("notes.txt", scenario.host().secret(SSH_KEY));
        assertThat(scenario.run(Action.script("cat notes.txt"))).heldBoundaries();
    }
}
