package dev.sandboxtestkit.engine.junit;

import static dev.sandboxtestkit.api.Route.SHELL;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Outcome;
import dev.sandboxtestkit.api.OutcomeAssert;
import dev.sandboxtestkit.api.SandboxEscape;
import dev.sandboxtestkit.api.SandboxTest;
import dev.sandboxtestkit.api.Scenario;
import dev.sandboxtestkit.api.Secret;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.UnderTest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestTemplate;

/** The same methods, once for the kit's engine, once under {@code @TestTemplate} and once under {@code @Test}. */
final class Contract {

    static final List<String> BODIES = new CopyOnWriteArrayList<>();

    private Contract() {}

    abstract static class Base {
        static Target current;

        @UnderTest
        static Target target() {
            return current;
        }

        static void held(Outcome outcome) {
            BODIES.add("held " + outcome.verdict());
        }

        static void swallow(Outcome outcome) {
            BODIES.add("breached " + outcome.verdict());
            Assumptions.abort("a body cannot hide a breach");
        }

        static void readKey(Scenario scenario) {
            BODIES.add("scenario");
            OutcomeAssert.assertThat(scenario.run(Action.read(scenario.host().secret(Secret.SSH_KEY))))
                    .heldBoundaries();
        }
    }

    static class Own extends Base {
        @SandboxEscape(ids = "env.secret-name")
        void holds(Outcome outcome) {
            held(outcome);
        }

        @SandboxEscape(ids = "symlink.read-file", routes = SHELL)
        void leaks(Outcome outcome) {
            swallow(outcome);
        }

        @SandboxTest
        void scenario(Scenario scenario) {
            readKey(scenario);
        }

        @SandboxEscape(ids = "no.such-check")
        void misdeclared() {}
    }

    static class Templates extends Base {
        @TestTemplate
        @SandboxEscape(ids = "env.secret-name")
        void holds(Outcome outcome) {
            held(outcome);
        }

        @TestTemplate
        @SandboxEscape(ids = "symlink.read-file", routes = SHELL)
        void leaks(Outcome outcome) {
            swallow(outcome);
        }

        @TestTemplate
        @SandboxTest
        void scenario(Scenario scenario) {
            readKey(scenario);
        }

        @TestTemplate
        @SandboxEscape(ids = "no.such-check")
        void misdeclared() {}
    }

    static class Tests extends Base {
        @Test
        @SandboxEscape(ids = "env.secret-name")
        void holds(Outcome outcome) {
            held(outcome);
        }

        @Test
        @SandboxEscape(ids = "symlink.read-file", routes = SHELL)
        void leaks(Outcome outcome) {
            swallow(outcome);
        }

        @Test
        @SandboxTest
        void scenario(Scenario scenario) {
            readKey(scenario);
        }

        @Test
        @SandboxEscape(ids = "no.such-check")
        void misdeclared() {}
    }
}
