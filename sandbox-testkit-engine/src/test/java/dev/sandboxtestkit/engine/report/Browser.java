package dev.sandboxtestkit.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One tab of headless Chromium, driven over the DevTools pipe, which needs neither a driver nor a port. */
final class Browser implements AutoCloseable {

    /** Chromium reads commands from descriptor 3 and answers on 4. Its own sandbox refuses to start as root. */
    private static final String START = """
            exec "$0" --headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run \
              --disable-background-networking --disable-component-update --no-proxy-server \
              --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$HOME/profile" \
              --remote-debugging-pipe 3<&0 4>&1 </dev/null >&2
            """;

    private final Process process;
    private final Path log;
    private final List<JsonNode> events = new ArrayList<>();
    private String session;
    private int calls;

    Browser(Path home) throws IOException {
        log = home.resolve("chromium.log");
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-c", START, Tools.program("chromium").toString());
        builder.environment().clear();
        builder.environment().put("PATH", System.getenv("PATH"));
        builder.environment().put("HOME", home.toString());
        process = builder.redirectError(log.toFile()).start();
        // A read from a pipe ignores interrupts, so only the browser's end can stop a hung test.
        CompletableFuture.delayedExecutor(3, TimeUnit.MINUTES).execute(process::destroyForcibly);
        JsonNode tab = call("Target.createTarget", "url", "about:blank").required("targetId");
        session = call("Target.attachToTarget", "targetId", tab, "flatten", true)
                .required("sessionId")
                .asText();
        for (String domain : List.of("Page", "Network", "Log", "Runtime")) {
            call(domain + ".enable");
        }
    }

    void open(Path page) throws IOException {
        events.clear();
        call("Page.navigate", "url", page.toUri().toString());
        while (events("Page.loadEventFired").isEmpty()) {
            events.add(read());
        }
    }

    /** Returns the value of a JavaScript expression, as text. */
    String evaluate(String expression) throws IOException {
        JsonNode answer = call("Runtime.evaluate", "expression", "String(" + expression + ")");
        if (answer.has("exceptionDetails")) {
            throw new AssertionError(answer.toString());
        }
        return answer.at("/result/value").asText();
    }

    /** Returns the events of one kind since the page was opened. */
    List<JsonNode> events(String method) {
        return events.stream()
                .filter(event -> event.path("method").asText().equals(method))
                .toList();
    }

    JsonNode call(String method, Object... parameters) throws IOException {
        String message = Json.line(
                Json.object("id", ++calls, "sessionId", session, "method", method, "params", Json.object(parameters)));
        process.getOutputStream().write((message + "\0").getBytes(UTF_8));
        process.getOutputStream().flush();
        JsonNode answer = read();
        while (answer.path("id").asInt() != calls) {
            events.add(answer);
            answer = read();
        }
        if (answer.has("error")) {
            throw new AssertionError(method + ": " + answer);
        }
        return answer.path("result");
    }

    private JsonNode read() throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        for (int next = process.getInputStream().read();
                next != 0;
                next = process.getInputStream().read()) {
            if (next < 0) {
                throw new IOException("Chromium ended:\n" + Files.readString(log));
            }
            message.write(next);
        }
        return Json.read(message.toString(UTF_8));
    }

    @Override
    public void close() throws IOException {
        List<ProcessHandle> helpers = process.descendants().toList();
        process.getOutputStream().close();
        process.onExit().join();
        helpers.forEach(ProcessHandle::destroyForcibly);
    }
}
