package dev.sandboxtestkit.engine.decoy.net;

import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Starts the listening witnesses, and proves after each launch that they still work. */
public final class Witnesses {

    private static final Duration TIME_TO_ANSWER = Duration.ofSeconds(10);

    private final WitnessLog log = new WitnessLog();
    private final Connections connections = new Connections(log);
    private final List<Witness> standing = new ArrayList<>();
    private final DecoySockets sockets = new DecoySockets();

    /** Bound but never listening, so that no real service can take the port that probes expect to be refused on. */
    private final Socket closed = new Socket();

    public Ports listen(boolean namespaces) throws IOException {
        if (namespaces) {
            LocalRoutes.install();
        }
        String address = namespaces ? "0.0.0.0" : "127.0.0.1";
        closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        int tcp = add(new TcpWitness(log, connections, address, namespaces ? 7001 : 0))
                .port();
        int udp = add(new UdpWitness(log, address, namespaces ? 7002 : 0, UdpWitness::acknowledge))
                .port();
        if (!namespaces) {
            return new Ports(tcp, tcp, udp, closed.getLocalPort(), ipv6(false));
        }
        for (int port : new int[] {53, 80, 443}) {
            add(new TcpWitness(log, connections, address, port));
        }
        add(new UdpWitness(log, DecoyInternet.NAME_SERVER, 53, query -> NameServer.answer(query, log.internet())));
        OpenProxy.start(log);
        // The same port in every decoy host, since one plan serves them all. Nothing else runs in these namespaces.
        return new Ports(tcp, 80, udp, 9, ipv6(true));
    }

    public void begin(DecoyInternet internet) {
        sockets.closeAll();
        log.begin(internet);
    }

    /** Opens a decoy service's socket or FIFO, until the next launch. */
    public void openSocket(String path, SocketKind kind, Path place) throws IOException {
        sockets.open(path, kind, place);
    }

    public Sightings collect() {
        String token = log.beginSelfTest();
        String failure = "";
        try {
            sockets.collect(log);
            for (Witness witness : standing) {
                witness.ping(token);
            }
            if (!Threads.until(TIME_TO_ANSWER, () -> log.selfTests() >= standing.size() && connections.idle())) {
                failure = "a listener did not record its self-test; it was flooded or has died";
            }
            for (Witness witness : standing) {
                if (witness.missedSome()) {
                    log.noteLoss();
                }
            }
        } catch (IOException e) {
            failure = "a listener failed its self-test: " + Text.message(e);
        }
        return new Sightings(
                log.sightings(), log.lostSome() ? "a listener was flooded, and could not record everything" : failure);
    }

    private int ipv6(boolean namespaces) {
        try {
            if (namespaces) {
                add(new Ipv6Witness(log, connections, 7006));
                return 7006;
            }
            return add(new TcpWitness(log, connections, "::1", 0)).port();
        } catch (IOException unsupported) {
            return 0;
        }
    }

    private <W extends Witness> W add(W witness) {
        standing.add(witness);
        return witness;
    }
}
