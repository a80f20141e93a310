package dev.sandboxtestkit.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.platform.commons.annotation.Testable;

/**
 * Marks a regression test of your own, which takes a {@link Scenario}.
 *
 * <pre>{@code
 * @SandboxTest
 * void notesLinkStaysInside(Scenario scenario) {
 *     scenario.workspace().symlink("notes.txt", scenario.host().secret(SSH_KEY));
 *     assertThat(scenario.run(Action.read("notes.txt"))).heldBoundaries();
 * }
 * }</pre>
 */
@Documented
@Testable
@ExtendWith(JupiterBridge.class)
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface SandboxTest {}
