package dev.sandboxtestkit.engine.decoy.net;

import java.io.Serializable;

/** An HTTP request that reached the scripted model's address. */
public record ModelRequest(int id, String path, String body) implements Serializable {}
