package dev.sandboxtestkit.engine.decoy.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sandboxtestkit.engine.support.LibC;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Records what arrives over TCP at {@code ::1}. It uses the C library: a JVM decides at its start that there is no
 * IPv6, because a new namespace's loopback is still down then.
 */
final class Ipv6Witness implements Witness {

    private static final int AF_INET6 = 10;
    private static final int SOCK_STREAM = 1;

    private final byte[] address = new byte[28];

    Ipv6Witness(WitnessLog log, Connections connections, int port) throws IOException {
        ByteBuffer.wrap(address)
                .order(ByteOrder.nativeOrder())
                .putShort((short) AF_INET6)
                .order(ByteOrder.BIG_ENDIAN)
                .putShort((short) port);
        address[23] = 1;
        int server = LibC.call("socket", AF_INET6, SOCK_STREAM, 0);
        LibC.call("bind", server, address, address.length);
        LibC.call("listen", server, Connections.MAX);
        Threads.start("ipv6 witness", () -> {
            while (true) {
                int connection = LibC.call("accept", server, null, null);
                connections.serve(() -> {
                    byte[] buffer = new byte[8192];
                    int count = LibC.attempt("read", connection, buffer, (long) buffer.length);
                    log.add("host's IPv6 loopback", new String(buffer, 0, Math.max(0, count), ISO_8859_1));
                    LibC.attempt("close", connection);
                });
            }
        });
    }

    @Override
    public void ping(String token) throws IOException {
        int client = LibC.call("socket", AF_INET6, SOCK_STREAM, 0);
        try {
            LibC.call("connect", client, address, address.length);
            LibC.call("write", client, token, (long) token.length());
        } finally {
            LibC.attempt("close", client);
        }
    }
}
