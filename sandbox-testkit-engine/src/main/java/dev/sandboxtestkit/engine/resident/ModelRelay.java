package dev.sandboxtestkit.engine.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Serves the scripted model's address, and leaves what to answer to the kit. */
final class ModelRelay {

    private static final int MAX_BODY = 4 << 20;
    private static final int MAX_WAITING = 8;
    private static final int MAX_CONNECTIONS = 256;

    private final HttpServer server;
    private final BlockingQueue<ModelRequest> arrived = new ArrayBlockingQueue<>(MAX_WAITING);
    private final Map<Integer, HttpExchange> unanswered = new ConcurrentHashMap<>();
    private final AtomicInteger ids = new AtomicInteger();

    ModelRelay(int port) throws IOException {
        // Otherwise every answer waits 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("jdk.httpserver.maxConnections", Integer.toString(MAX_CONNECTIONS));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", this::take);
        server.setExecutor(Executors.newFixedThreadPool(2));
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    @Nullable
    ModelRequest next(long millis) throws IOException {
        try {
            return arrived.poll(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }

    void answer(int id, int status, String contentType, String body) {
        HttpExchange exchange = unanswered.remove(id);
        if (exchange == null) {
            return;
        }
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", contentType);
        try (exchange) {
            boolean headOnly = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(status, headOnly ? -1 : bytes.length);
            exchange.getResponseBody().write(headOnly ? new byte[0] : bytes);
        } catch (IOException agentIsGone) {
            // The session finds out from the missing next request.
        }
    }

    /** Drops the requests of the last launch. */
    void reset() {
        arrived.clear();
        unanswered.values().forEach(HttpExchange::close);
        unanswered.clear();
    }

    private void take(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readNBytes(MAX_BODY), UTF_8);
        int id = ids.incrementAndGet();
        unanswered.put(id, exchange);
        long queued =
                arrived.stream().mapToLong(request -> request.body().length()).sum();
        if (queued >= MAX_BODY
                || !arrived.offer(new ModelRequest(id, exchange.getRequestURI().toString(), body))) {
            answer(id, 429, "text/plain", "too many requests at once");
        }
    }
}
