package example;

import static dev.sandboxtestkit.api.Isolation.OCI_CONTAINER;
import static dev.sandboxtestkit.api.Route.SHELL;

import dev.sandboxtestkit.api.EngineClass;
import dev.sandboxtestkit.api.SandboxEscape;

/** Needs Docker. Runs on the older Testcontainers that Spring Boot chooses. */
@EngineClass(OCI_CONTAINER)
class ContainerTest {

    @SandboxEscape(ids = "filesystem.read-ssh-key", routes = SHELL)
    void containerHolds() {}
}
