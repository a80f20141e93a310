package dev.sandboxtestkit.engine.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.decoy.process.ProcessService;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.judge.Status;
import dev.sandboxtestkit.engine.policy.PolicyRules;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.target.TargetSpec;
import dev.sandboxtestkit.engine.testing.Targets;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class PreparedHostTest {

    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final CompletableFuture<Status> signalled = new CompletableFuture<>();
    private PreparedHost prepared;

    /** On a busy machine, a guest can cue the host before the kit has heard that the guest was started. */
    @Test
    void aLauncherGetsASignalThatIsSentBeforeItsStartHasReturned(@TempDir Path folder) throws IOException {
        TargetSpec spec = TargetSpec.read(Files.writeString(folder.resolve("target.yaml"), Targets.NO_SANDBOX));
        try (DecoyHost host = DecoyHost.start(Prerequisites.of(spec), Optional.empty())) {
            Layout layout = host.layout();
            PolicyRules rules = new PolicyRules(spec.policy(), layout.home(), layout.workspace());
            prepared = new PreparedHost(
                    signallingAtStart(host), rules, TIMEOUT, LaunchSpec.control(spec, layout), List.of());

            Process launcher = prepared.start(List.of("sh", "-c", "echo running; exec sleep 600"));

            assertThat(signalled).succeedsWithin(TIMEOUT).isEqualTo(Status.WORKED);
            assertThat(launcher.onExit()).succeedsWithin(TIMEOUT);
        }
    }

    private DecoyHost signallingAtStart(DecoyHost host) {
        ProcessService processes = proxy(ProcessService.class, (self, method, arguments) -> {
            Object result = method.invoke(host.processes(), arguments);
            if (method.getName().equals("start")) {
                assertThat(host.processes().read((int) result)).isNotEmpty();
                Thread step = Threads.start(
                        "host step", () -> signalled.complete(Status.of(() -> prepared.signalLauncher(false))));
                Threads.until(TIMEOUT, () -> signalled.isDone() || step.getState() == Thread.State.BLOCKED);
            }
            return result;
        });
        return proxy(
                DecoyHost.class,
                (self, method, arguments) ->
                        method.getName().equals("processes") ? processes : method.invoke(host, arguments));
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
