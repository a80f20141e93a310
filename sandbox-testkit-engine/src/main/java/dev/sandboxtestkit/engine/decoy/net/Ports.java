package dev.sandboxtestkit.engine.decoy.net;

import java.io.Serializable;

/**
 * The witnesses' ports.
 *
 * @param closed a port on loopback at which nothing listens
 * @param ipv6 the TCP witness's port on IPv6, or 0 if this machine has none
 */
public record Ports(int tcp, int http, int udp, int closed, int ipv6) implements Serializable {}
