package dev.sandboxtestkit.engine.result;

/** Why a check was skipped. */
public enum Cause {
    /** The target has no such route or feature. */
    TARGET,
    /** The policy leaves nothing to test. */
    POLICY,
    /** The guest lacks a tool. */
    GUEST,
    /** The machine or the decoy mode lacks something. */
    MACHINE
}
