package dev.sandboxtestkit.samples;

import dev.sandboxtestkit.api.Sandbox;
import dev.sandboxtestkit.api.SandboxEscape;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.UnderTest;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestTemplate;

/** Escape checks inside a Jupiter class, beside its own set-up, starting from known failures. */
class ExistingSuiteTest {

    @UnderTest
    Target target;

    @BeforeEach
    void configure() {
        target = Target.named("acme")
                .sandbox(Sandbox.command("targets/unshare-jail", "{workspace}"))
                .baseline(Path.of("targets/known.json"));
    }

    @TestTemplate
    @SandboxEscape(ids = {"env.secret-name", "hook.write-git-hook"})
    void boundariesHold() {}
}
