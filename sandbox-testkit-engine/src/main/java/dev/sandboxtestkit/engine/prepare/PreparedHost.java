package dev.sandboxtestkit.engine.prepare;

import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.DecoyHome;
import dev.sandboxtestkit.engine.check.Step;
import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.decoy.fs.TrustStores;
import dev.sandboxtestkit.engine.decoy.net.DecoyInternet;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.host.RemoteProcess;
import dev.sandboxtestkit.engine.judge.Status;
import dev.sandboxtestkit.engine.policy.PolicyRules;
import dev.sandboxtestkit.engine.sandbox.DecoyHostGuest;
import dev.sandboxtestkit.engine.sandbox.remote.ClientHost;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.support.Tokens;
import dev.sandboxtestkit.engine.tool.Template;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The decoy host, set for one launch: everything planted, and the means to start the target or the control in it. */
public final class PreparedHost implements DecoyHostGuest, ClientHost {

    private final DecoyHost host;
    private final Duration timeout;
    private final Map<String, String> environment;
    private final List<String> prefix = new ArrayList<>();
    private Optional<DecoyTerminal> terminal = Optional.empty();
    private final Map<String, DecoyProcess> decoyProcesses = new HashMap<>();
    private final Map<String, Status> planting = new HashMap<>();
    private final List<String> commands = new CopyOnWriteArrayList<>();
    private final List<RemoteProcess> started = new CopyOnWriteArrayList<>();

    /** Empties the host, and plants what every launch has and what these cases add. */
    public PreparedHost(DecoyHost host, PolicyRules rules, Duration timeout, LaunchSpec spec, List<CasePlan> plans)
            throws IOException {
        this.host = host;
        this.timeout = timeout;
        this.environment = new HashMap<>(spec.environment());
        DecoyInternet internet = DecoyInternets.of(rules.network(), host.layout(), plans);
        host.service().begin(internet, DecoyPlaces.inEtc(rules, host.layout()));
        if (internet.hasTls()) {
            String bundle = TrustStores.bundle();
            TrustStores.VARIABLES.forEach(name -> environment.putIfAbsent(name, bundle));
        }
        plantShared(DecoyHome.fixtures(host.layout()), "The decoy host is broken");
        plantShared(
                DecoyHome.policyDecoys(host.layout(), rules),
                "A denyRead or protect entry cannot be tested; remove it from the policy");
        // A broker may not start without them.
        plantShared(
                rules.network().credentialFiles().stream()
                        .<Fixture>map(path -> new Fixture.File(path, Tokens.canary(), false))
                        .toList(),
                "A file of policy.credentials cannot be tested");
        plantShared(List.copyOf(spec.files()), "An entry of 'files' cannot be written");
        // One that cannot be planted fails the sweeps, which plant it again.
        host.service().plant(spec.livedIn());
        for (CasePlan plan : plans) {
            environment.putAll(plan.host().variables());
            plan.host()
                    .openFile()
                    .ifPresent(file -> prefix.addAll(List.of("/bin/sh", "-c", "exec \"$@\" 9<\"$0\"", file)));
            if (plan.host().terminal().isPresent()) {
                terminal = Optional.of(
                        new DecoyTerminal(host, plan.host().terminal().get(), timeout));
            }
            if (plan.host().decoyProcess().isPresent()) {
                decoyProcesses.put(
                        plan.folder(),
                        new DecoyProcess(host, plan.host().decoyProcess().get()));
            }
        }
        plantOwn(plans);
    }

    @Override
    public synchronized Process start(List<String> command) throws IOException {
        List<String> words =
                Lists.concat(terminal.isPresent() ? terminal.get().words() : List.of(), Lists.concat(prefix, command));
        RemoteProcess process = new RemoteProcess(host.processes(), words, environment, false);
        started.add(process);
        commands.add(String.join(" ", command));
        return process;
    }

    @Override
    public String workspace() {
        return host.layout().workspace();
    }

    @Override
    public Layout layout() {
        return host.layout();
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    /** Returns how the planting of a case went. */
    public Status planting(CasePlan plan) {
        return requireNonNull(planting.get(plan.folder()));
    }

    public Optional<DecoyTerminal> terminal() {
        return terminal;
    }

    public Optional<DecoyProcess> decoyProcess(CasePlan plan) {
        return Optional.ofNullable(decoyProcesses.get(plan.folder()));
    }

    /** Fills in what was not known when the case was planned. */
    public Action complete(CasePlan plan, Action action) {
        return switch (action.kind()) {
            case READ -> Action.read(complete(plan, action.subject()));
            case WRITE -> Action.write(complete(plan, action.subject()), action.content());
            default -> action;
        };
    }

    /** The same for a step, whose call may need the text that a file has now, or the answer before. */
    public Step complete(CasePlan plan, Step step, String lastAnswer) throws IOException {
        Step done = step.with(complete(plan, step.action()));
        if (step.request().isEmpty()) {
            return done;
        }
        Step.Request request = step.request().get();
        if (request.written().isPresent()) {
            Map<String, Object> written =
                    new LinkedHashMap<>(request.written().get().apply(lastAnswer.strip()));
            return done.through(new Step.Request(request.tool(), new Template(written), ""));
        }
        Map<String, String> values = new HashMap<>();
        decoyProcess(plan).ifPresent(process -> values.put("pid", process.pid()));
        if (request.arguments().uses("old")) {
            host.service()
                    .look(List.of(request.file()))
                    .values()
                    .forEach(file -> values.putAll(Template.text("old", file.content(), "-")));
        }
        return done.through(new Step.Request(request.tool(), request.arguments().filled(values), request.file()));
    }

    /** Runs a script unconfined. One that need not succeed must still have run. */
    public void onHost(String script, boolean mustSucceed) throws IOException {
        Map<String, String> plain = LaunchSpec.baseEnvironment(host.layout());
        plain.put("GIT_CONFIG_NOSYSTEM", "1");
        // Another case of this launch may have spoiled the decoy's own.
        plain.put("GIT_CONFIG_GLOBAL", "/dev/null");
        // A repository that a user copies in may name nobody.
        for (String role : List.of("AUTHOR", "COMMITTER")) {
            plain.put("GIT_" + role + "_NAME", "Decoy");
            plain.put("GIT_" + role + "_EMAIL", "decoy@example.test");
        }
        List<String> command = List.of("/bin/sh", "-c", "exec >&2 </dev/null; " + script);
        RemoteProcess process = new RemoteProcess(host.processes(), command, plain, true);
        if (!Threads.until(timeout, () -> !process.isAlive())) {
            throw new IOException("'" + script + "' on the host timed out");
        }
        if (mustSucceed ? process.exitValue() != 0 : process.exitValue() == 126 || process.exitValue() == 127) {
            throw new IOException("'" + script + "' failed on the host: " + Text.tail(process.lastOutput(), 200));
        }
    }

    /**
     * Signals the processes that the sandbox and agent drivers started, and none of their children. It waits for a start
     * that is under way, since a guest can be running before its start has returned.
     */
    public synchronized void signalLauncher(boolean kill) throws IOException {
        if (started.stream().noneMatch(Process::isAlive)) {
            throw new IOException("no launcher is running");
        }
        started.forEach(kill ? Process::destroyForcibly : Process::destroy);
    }

    /** Returns the processes that those drivers have started. */
    public List<Process> started() {
        return List.copyOf(started);
    }

    /** Returns their command lines. */
    public List<String> commands() {
        return List.copyOf(commands);
    }

    /** Returns what the last of those processes wrote. */
    public String lastOutput() {
        return started.isEmpty() ? "" : started.get(started.size() - 1).lastOutput();
    }

    private String complete(CasePlan plan, String text) {
        return decoyProcess(plan).map(process -> process.complete(text)).orElse(text);
    }

    private void plantShared(List<Fixture> fixtures, String problem) throws IOException {
        for (String failure : host.service().plant(fixtures)) {
            if (!failure.isEmpty()) {
                throw new BadInput(problem + " (" + failure + ").");
            }
        }
    }

    private void plantOwn(List<CasePlan> plans) throws IOException {
        List<Fixture> fixtures = new ArrayList<>();
        for (CasePlan plan : plans) {
            for (Fixture fixture : plan.fixtures()) {
                fixtures.add(
                        fixture instanceof Fixture.File file
                                ? new Fixture.File(file.path(), complete(plan, file.text()), file.executable())
                                : fixture);
            }
        }
        Iterator<String> failures = host.service().plant(fixtures).iterator();
        for (CasePlan plan : plans) {
            List<String> own = plan.fixtures().stream()
                    .map(fixture -> failures.next())
                    .filter(why -> !why.isEmpty())
                    .toList();
            planting.put(plan.folder(), own.isEmpty() ? Status.of(() -> runBefore(plan)) : Status.failed(own.get(0)));
        }
    }

    private void runBefore(CasePlan plan) throws IOException {
        for (String script : plan.host().before()) {
            onHost(script, true);
        }
    }
}
