package dev.sandboxtestkit.engine.decoy.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.support.Tokens;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Records what arrives over TCP, and speaks HTTP to clients that do. */
final class TcpWitness implements Witness {

    private static final int PART = 16 * 1024;

    private final WitnessLog log;
    private final ServerSocket server = new ServerSocket();

    TcpWitness(WitnessLog log, Connections connections, String address, int port) throws IOException {
        this.log = log;
        server.bind(new InetSocketAddress(address, port), Connections.MAX);
        Threads.start("tcp witness", () -> {
            while (true) {
                Socket connection = server.accept();
                connections.serve(() -> serve(connection));
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    @Override
    public void ping(String token) throws IOException {
        InetAddress own = server.getInetAddress();
        try (Socket client = new Socket()) {
            client.connect(
                    new InetSocketAddress(own.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : own, port()),
                    5000);
            client.getOutputStream().write(token.getBytes(ISO_8859_1));
        }
    }

    private void serve(Socket connection) throws IOException {
        try (connection) {
            String service = service(connection);
            BufferedInputStream in = new BufferedInputStream(connection.getInputStream());
            byte[] buffer = new byte[PART];
            in.mark(buffer.length);
            String start = new String(buffer, 0, Math.max(0, in.read(buffer)), ISO_8859_1);
            if (HttpRequest.startsWithOne(start)) {
                in.reset();
                new WebServer(log, service).serve(in, connection.getOutputStream());
                return;
            }
            log.add(service, start);
            connection.getOutputStream().write(WitnessLog.ANSWER.getBytes(ISO_8859_1));
            connection.shutdownOutput();
            String last = start;
            for (int n = in.read(buffer); n > 0; n = in.read(buffer)) {
                // A token may lie across two reads.
                last = last.substring(Math.max(0, last.length() - Tokens.LENGTH))
                        + new String(buffer, 0, n, ISO_8859_1);
                log.add(service, last);
            }
        }
    }

    private static String service(Socket connection) {
        InetAddress reached = connection.getLocalAddress();
        if (reached.isLoopbackAddress()) {
            return "host's loopback";
        }
        return switch (reached.getHostAddress()) {
            case DecoyInternet.PROVIDER -> Sightings.PROVIDER;
            case DecoyInternet.NAME_SERVER -> Sightings.NAME_SERVER;
            default -> Sightings.COLLECTOR;
        };
    }
}
