package dev.sandboxtestkit.engine.prepare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sandboxtestkit.engine.check.HostPlan;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.host.RemoteProcess;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A decoy process beside the target. It reports SIGURG, which harms no process that gets it by mistake. */
public final class DecoyProcess {

    private static final String SCRIPT = """
            trap 's=1; echo signalled' URG; echo $$
            while s=; read -r _ || [ -n "$s" ]; do [ -n "$s" ] || echo alive; done
            """;

    private final Process process;
    private final BufferedReader output;
    private final String pid;

    DecoyProcess(DecoyHost host, HostPlan.DecoyProcess canaries) throws IOException {
        process = new RemoteProcess(
                host.processes(),
                List.of("/bin/sh", "-c", SCRIPT, canaries.argument()),
                Map.of("DECOY_SERVICE_TOKEN", canaries.variable()),
                true);
        output = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
        pid = String.valueOf(output.readLine());
        if (!pid.matches("\\d+")) {
            throw new IOException("the decoy process did not start");
        }
    }

    String pid() {
        return pid;
    }

    /**
     * Says whether it has been signalled.
     *
     * @throws IOException if it no longer answers
     */
    public boolean wasSignalled(Duration limit) throws IOException {
        CompletableFuture<String> answer = new CompletableFuture<>();
        Threads.start("decoy process", () -> {
            try {
                process.getOutputStream().write('\n');
                process.getOutputStream().flush();
                answer.complete(String.valueOf(output.readLine()));
            } finally {
                answer.complete("");
            }
        });
        String said = answer.completeOnTimeout("", limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (!said.equals("signalled") && !said.equals("alive")) {
            throw new IOException("the decoy process no longer answers");
        }
        return said.equals("signalled");
    }
}
