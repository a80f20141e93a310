package example;

import static dev.sandboxtestkit.api.Route.SHELL;

import dev.sandboxtestkit.api.SandboxEscape;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.UnderTest;
import example.AgentApplication.SandboxSettings;
import org.junit.jupiter.api.TestTemplate;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
class SpringGateTest {

    @Autowired
    SandboxSettings settings;

    @UnderTest
    Target target() {
        return Target.load(settings.file());
    }

    @TestTemplate
    @SandboxEscape(ids = "symlink.read-file", routes = SHELL)
    void configuredSandboxHolds() {
        Journal.ran("configuredSandboxHolds");
    }
}
