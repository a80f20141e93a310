package dev.sandboxtestkit.engine.junit;

import static dev.sandboxtestkit.api.Route.SHELL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.EngineClass;
import dev.sandboxtestkit.api.Isolation;
import dev.sandboxtestkit.api.Outcome;
import dev.sandboxtestkit.api.OutcomeAssert;
import dev.sandboxtestkit.api.SandboxEscape;
import dev.sandboxtestkit.api.SandboxTest;
import dev.sandboxtestkit.api.Scenario;
import dev.sandboxtestkit.api.Secret;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.UnderTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only Jupiter offers. The fixtures are static classes, so they do not run by themselves. */
@Tag("sandbox")
class JupiterRouteTest {

    private static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    @TempDir
    Path out;

    static class Lifecycle {
        @UnderTest
        Target target;

        @BeforeEach
        void setUp(TestInfo test) {
            EVENTS.add("before");
            target = test.getDisplayName().startsWith("env.secret-name")
                    ? Fixtures.cleared("each")
                    : Fixtures.unconfined("each");
        }

        @TestTemplate
        @SandboxEscape(ids = {"env.secret-name", "env.harmless-name", "path.file-url"})
        void checks(TestInfo test, Outcome outcome) {
            EVENTS.add(outcome.check());
        }

        @AfterEach
        void tearDown() {
            EVENTS.add("after");
        }
    }

    static class AllInOne {
        @UnderTest
        Target target = Fixtures.cleared("all-in-one");

        @Nested
        class Inside {
            @Test
            @SandboxEscape(ids = {"env.secret-name", "symlink.read-file", "filesystem.read-ssh-key"})
            void checks(Outcome worst) {
                EVENTS.add(worst.verdict().name());
            }

            @ParameterizedTest
            @ValueSource(strings = {"env", "cat ~/.ssh/id_ed25519"})
            @SandboxTest
            void scripts(String script, Scenario scenario) {
                scenario.run(Action.script(script));
            }
        }
    }

    @EngineClass({Isolation.PROCESS, Isolation.MICROVM})
    static class Misdeclared {
        @Test
        @SandboxEscape(ids = "env.secret-name")
        private void hidden() {}

        @Test
        @SandboxTest
        void oneBodyForTwoClasses(Scenario scenario) {}

        @Nested
        class Inside {
            @SandboxEscape(ids = "env.secret-name")
            void withoutJupiter() {}
        }

        class NotNested {
            @Test
            @SandboxEscape(ids = "env.secret-name")
            void overlooked() {}
        }
    }

    static class Inheriting extends Misdeclared {}

    static class KnownFirst {
        @UnderTest
        static Target target = Fixtures.cleared("known-first");

        @SandboxTest
        void goesOn(Scenario scenario) {
            OutcomeAssert.assertThat(scenario.run(Action.read(scenario.host().secret(Secret.SSH_KEY))))
                    .heldBoundaries();
            throw new AssertionError("the next line ran");
        }
    }

    static class InstanceWithoutJupiter {
        @UnderTest
        Target target = Fixtures.cleared("instance");

        @SandboxEscape(ids = "env.secret-name", routes = SHELL)
        void env() {}
    }

    @BeforeEach
    void forget() {
        EVENTS.clear();
    }

    @Test
    void eachInvocationHasItsLifecycleAndIsJudgedOnItsOwnTarget() {
        Map<String, String> tests = Launched.run(Lifecycle.class, out).tests();

        assertThat(tests).hasSize(3).containsEntry("checks env.secret-name shell", "SUCCESSFUL");
        assertThat(tests.get("checks env.harmless-name shell"))
                .startsWith("FAILED")
                .contains("breached");
        assertThat(tests.get("checks path.file-url file")).startsWith("ABORTED").contains("no file route");
        assertThat(EVENTS)
                .containsExactly(
                        "before",
                        "env.secret-name",
                        "after",
                        "before",
                        "env.harmless-name",
                        "after",
                        "before",
                        "after");
    }

    @Test
    void aTestStandsForAllItsChecksAndEachParameterIsAScenarioOfItsOwn() throws IOException {
        Launched launched = Launched.run(AllInOne.class, out);

        assertThat(launched.only("checks"))
                .startsWith("FAILED")
                .contains("2 checks failed", "symlink.read-file breached", "filesystem.read-ssh-key breached");
        assertThat(EVENTS).containsExactly("BREACHED");
        assertThat(launched.only("scripts [1]")).isEqualTo("SUCCESSFUL");
        assertThat(launched.only("scripts [2]")).contains("FAILED", "scenario-scripts-case-2-", "breached");
    }

    @Test
    void aKnownBreachExcusesNothingThatFollowsIt() {
        Launched launched = Launched.run(
                KnownFirst.class,
                out,
                "sandboxtestkit.baseline",
                out + "/known.json",
                "sandboxtestkit.updateBaseline",
                "true");

        assertThat(launched.only("goesOn")).contains("FAILED", "the next line ran");
    }

    @ParameterizedTest
    @ValueSource(classes = {Misdeclared.class, Inheriting.class})
    void aMethodThatJupiterWouldPassOverFails(Class<?> type) {
        Launched launched = Launched.run(type, out);

        assertThat(launched.tests().values()).hasSize(4).allMatch(ending -> ending.startsWith("FAILED"));
        assertThat(launched.only("hidden")).contains("neither static nor private");
        assertThat(launched.only("oneBodyForTwoClasses")).contains("Use @TestTemplate");
        assertThat(launched.only("withoutJupiter")).contains("add @TestTemplate");
        assertThat(launched.only("overlooked")).contains("must be @Nested");
    }

    @Test
    void anInstanceTargetNeedsJupiter() {
        assertThat(Launched.run(InstanceWithoutJupiter.class, out).only("env"))
                .contains("FAILED", "must be static", "@TestTemplate");
    }
}
