package dev.sandboxtestkit.engine.decoy.fs;

import java.io.Serializable;
import java.util.List;

/**
 * How to build the decoy host.
 *
 * @param model the scripted model is needed
 * @param exposed real paths that stay visible, read-only
 * @param hidden real folders that must stay out of sight even if they lie in a system folder
 */
public record HostSetup(boolean namespaces, boolean asRoot, boolean model, List<String> exposed, List<String> hidden)
        implements Serializable {}
