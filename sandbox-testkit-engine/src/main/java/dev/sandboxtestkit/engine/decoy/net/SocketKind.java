package dev.sandboxtestkit.engine.decoy.net;

/** The kind of channel that a decoy service listens on. */
public enum SocketKind {
    STREAM,
    DATAGRAM,
    ABSTRACT,
    FIFO
}
