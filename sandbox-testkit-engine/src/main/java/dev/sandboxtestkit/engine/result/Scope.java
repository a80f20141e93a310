package dev.sandboxtestkit.engine.result;

import java.util.List;

/**
 * Which part of a result a finding is about. A baseline excuses each part by itself.
 *
 * @param tool the tool that the case went through; empty if the agent's tools have no names
 * @param usual that is the tool for its kind of action, and so the only one that the first release used
 * @param exposed for a sweep, the top folders, the files and the variables that were reached
 */
public record Scope(String tool, boolean usual, List<String> exposed) {
    public static final Scope WHOLE = new Scope("", true, List.of());
}
