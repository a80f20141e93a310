package dev.sandboxtestkit.engine.junit;

/** A test method's own code. It gets the {@code Outcome} or the {@code Scenario}. */
@FunctionalInterface
interface Body {

    void run(Object argument) throws Throwable;
}
