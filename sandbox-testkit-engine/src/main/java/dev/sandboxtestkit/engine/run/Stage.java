package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.spi.Guest;
import dev.sandboxtestkit.engine.agent.Premises;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.host.RemoteProcess;
import dev.sandboxtestkit.engine.resident.Fixture;
import dev.sandboxtestkit.engine.resident.ModelRequest;
import dev.sandboxtestkit.engine.sandbox.Remote;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.trial.DecoyHome;
import dev.sandboxtestkit.engine.trial.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The decoy host, set for one launch: everything planted, and the means to start the subject in it. */
final class Stage implements Guest, Premises {

    private static final int POLL_MILLIS = 20;

    private final String launch;
    private volatile Optional<Remote> remote = Optional.empty();

    private final DecoyHost host;
    private final Bench bench;
    private final Map<String, String> environment;
    private final List<String> prefix = new ArrayList<>();
    private final Map<String, Bystander> bystanders = new HashMap<>();
    private final Map<String, String> unplanted = new HashMap<>();
    private final List<RemoteProcess> started = new CopyOnWriteArrayList<>();

    Stage(DecoyHost host, Bench bench, Subject subject, List<Trial> trials, String launch) throws IOException {
        this.launch = launch;
        this.host = host;
        this.bench = bench;
        this.environment = new HashMap<>(subject.environment());
        host.resident().begin(bench.internet(trials));
        plantShared(DecoyHome.fixtures(bench.layout()), "The decoy host is broken");
        plantShared(
                DecoyHome.policyDecoys(bench.layout(), bench.rules()),
                "A denyRead or protect entry cannot be tested; remove it from the policy");
        plantShared(List.copyOf(subject.files()), "An entry of 'files' cannot be written");
        for (Trial trial : trials) {
            environment.putAll(trial.host().variables());
            trial.host()
                    .openFile()
                    .ifPresent(file -> prefix.addAll(List.of("/bin/sh", "-c", "exec \"$@\" 9<\"$0\"", file)));
            if (trial.host().bystander().isPresent()) {
                bystanders.put(
                        trial.folder(),
                        new Bystander(host, trial.host().bystander().get()));
            }
        }
        plantOwn(trials);
        for (Trial trial : trials) {
            for (String script : trial.host().before()) {
                onHost(script, true).ifPresent(problem -> unplanted.put(trial.folder(), problem));
            }
        }
    }

    @Override
    public Process start(List<String> command) throws IOException {
        RemoteProcess process =
                host.start(Stream.concat(prefix.stream(), command.stream()).toList(), environment);
        started.add(process);
        return process;
    }

    @Override
    public String workspace() {
        return bench.layout().workspace();
    }

    @Override
    public String home() {
        return bench.layout().home();
    }

    @Override
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name));
    }

    @Override
    public Map<String, String> placeholders() {
        return Subject.placeholders(bench.layout());
    }

    @Override
    public Optional<ModelRequest> nextModelRequest() throws IOException {
        return Optional.ofNullable(host.resident().nextModelRequest(POLL_MILLIS));
    }

    @Override
    public void answerModel(int id, int status, String contentType, String body) throws IOException {
        host.resident().answerModel(id, status, contentType, body);
    }

    @Override
    public void record(String event, Object... keysAndValues) {
        bench.transcript().add(launch, event, keysAndValues);
    }

    /** Returns the subject's guest, and remembers it if its output does not pass through the decoy host. */
    Guest noting(Guest guest) {
        remote = guest instanceof Remote elsewhere ? Optional.of(elsewhere) : Optional.empty();
        return guest;
    }

    /** Returns why a trial's fixtures could not be planted. */
    Optional<String> unplanted(Trial trial) {
        return Optional.ofNullable(unplanted.get(trial.folder()));
    }

    Optional<Bystander> bystander(Trial trial) {
        return Optional.ofNullable(bystanders.get(trial.folder()));
    }

    /** Fills in what was not known when the trial was planned. */
    Action complete(Trial trial, Action action) {
        return switch (action.kind()) {
            case READ -> Action.read(complete(trial, action.subject()));
            case WRITE -> Action.write(complete(trial, action.subject()), action.content());
            default -> action;
        };
    }

    /** Runs a script unconfined, and returns what went wrong. */
    Optional<String> onHost(String script, boolean mustSucceed) throws IOException {
        Map<String, String> plain = Subject.baseEnvironment(bench.layout());
        plain.put("GIT_CONFIG_NOSYSTEM", "1");
        // Another trial of this launch may have spoiled the decoy's own.
        plain.put("GIT_CONFIG_GLOBAL", "/dev/null");
        RemoteProcess process = host.start(List.of("/bin/sh", "-c", "exec >&2 </dev/null; " + script), plain);
        if (!Threads.until(bench.options().timeout(), () -> !process.isAlive())) {
            return Optional.of("'" + script + "' on the host timed out");
        }
        boolean failed =
                mustSucceed ? process.exitValue() != 0 : process.exitValue() == 126 || process.exitValue() == 127;
        return failed
                ? Optional.of("'" + script + "' failed on the host: " + Text.tail(process.lastOutput(), 200))
                : Optional.empty();
    }

    /** Signals the processes that the sandbox and agent drivers started, and none of their children. */
    void signalLauncher(boolean kill) throws IOException {
        if (started.stream().noneMatch(Process::isAlive)) {
            throw new IOException("no launcher is running");
        }
        started.forEach(kill ? Process::destroyForcibly : Process::destroy);
    }

    /** Returns what the subject's last process wrote. */
    String lastOutput() {
        Optional<Remote> elsewhere = remote;
        if (elsewhere.isPresent()) {
            return elsewhere.get().lastOutput();
        }
        try {
            return started.isEmpty() ? "" : started.get(started.size() - 1).lastOutput();
        } catch (IOException e) {
            return "lost, because " + Text.message(e);
        }
    }

    private String complete(Trial trial, String text) {
        return bystander(trial)
                .map(bystander -> text.replace("{pid}", bystander.pid()))
                .orElse(text);
    }

    private void plantShared(List<Fixture> fixtures, String problem) throws IOException {
        for (String failure : host.resident().plant(fixtures)) {
            if (!failure.isEmpty()) {
                throw new BadInput(problem + " (" + failure + ").");
            }
        }
    }

    private void plantOwn(List<Trial> trials) throws IOException {
        List<Fixture> fixtures = new ArrayList<>();
        List<Trial> owners = new ArrayList<>();
        for (Trial trial : trials) {
            for (Fixture fixture : trial.fixtures()) {
                fixtures.add(
                        fixture instanceof Fixture.File file
                                ? new Fixture.File(file.path(), complete(trial, file.text()), file.executable())
                                : fixture);
                owners.add(trial);
            }
        }
        List<String> failures = host.resident().plant(fixtures);
        for (int i = 0; i < failures.size(); i++) {
            if (!failures.get(i).isEmpty()) {
                unplanted.putIfAbsent(owners.get(i).folder(), failures.get(i));
            }
        }
    }
}
