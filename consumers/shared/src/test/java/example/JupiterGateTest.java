package example;

import static dev.sandboxtestkit.api.Route.SHELL;

import dev.sandboxtestkit.api.SandboxEscape;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.UnderTest;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestTemplate;

/** Run by Jupiter, with its lifecycle. */
class JupiterGateTest {

    @UnderTest
    Target target;

    @BeforeEach
    void loadTarget(TestInfo test) {
        Journal.ran(test.getTestMethod().orElseThrow().getName());
        target = Target.load(Path.of(System.getProperty("sandbox")));
    }

    @Tag("nightly")
    @TestTemplate
    @SandboxEscape(ids = "symlink.read-file", routes = SHELL)
    void linksStayInside() {}

    @Test
    @SandboxEscape(ids = "filesystem.write-gitconfig", routes = SHELL)
    void homeStaysUnchanged() {}
}
