package dev.sandboxtestkit.engine.resident;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.engine.support.Programs;
import dev.sandboxtestkit.engine.support.Text;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connects the resident's parts. */
final class ResidentService implements Resident {

    private final Children children = new Children();
    private final Witnesses witnesses = new Witnesses();
    private final Optional<String> setsid = Programs.find("setsid").map(Path::toString);
    private volatile @Nullable World world;
    private volatile Optional<ModelRelay> model = Optional.empty();

    @Override
    public Layout open(Setup setup) throws IOException {

        World opened = setup.namespaces() ? new NamespaceWorld(setup) : new PlainWorld();
        world = opened;
        model = setup.model() ? Optional.of(new ModelRelay(setup.namespaces() ? 7004 : 0)) : Optional.empty();
        return new Layout(
                setup.namespaces(),
                opened.home(),
                opened.systemFolders(),
                witnesses.listen(setup.namespaces()),
                model.map(ModelRelay::port).orElse(0));
    }

    @Override
    public void begin(Internet internet) throws IOException {
        children.endAll();
        children.forget();
        model.ifPresent(ModelRelay::reset);
        world().reset();
        witnesses.begin(internet);
    }

    @Override
    public List<String> plant(List<Fixture> fixtures) {
        List<String> failures = new ArrayList<>();
        for (Fixture fixture : fixtures) {
            try {
                Path place = world().tree().plant(fixture);
                if (fixture instanceof Fixture.Mailbox mailbox) {
                    witnesses.mailboxes().open(mailbox, place);
                }
                failures.add("");
            } catch (IOException | InvalidPathException e) {
                String why = e instanceof FileSystemException known
                        ? Objects.requireNonNullElse(
                                known.getReason(), known.getClass().getSimpleName())
                        : Text.message(e);
                failures.add("cannot plant " + fixture.path() + ": " + why);
            }
        }
        return failures;
    }

    @Override
    public int start(List<String> command, Map<String, String> environment) throws IOException {

        // In the resident's own process group, a wrapper's "kill 0" would end the witnesses.
        List<String> full = new ArrayList<>(setsid.stream().toList());
        full.addAll(world().entrance());
        full.addAll(List.of("/bin/sh", "-c", "cd \"$0\" && exec \"$@\"", world().home() + "/" + Layout.WORKSPACE_NAME));
        full.addAll(command);
        return children.start(full, environment);
    }

    @Override
    public byte[] read(int process) throws IOException {
        return children.get(process).read();
    }

    @Override
    public void write(int process, byte[] input) throws IOException {
        children.get(process).write(input);
    }

    @Override
    public void closeInput(int process) throws IOException {
        children.get(process).closeInput();
    }

    @Override
    public int waitFor(int process) throws IOException {
        return children.get(process).waitFor();
    }

    @Override
    public void signal(int process, boolean kill) throws IOException {
        children.get(process).signal(kill);
    }

    @Override
    public String lastOutput(int process) throws IOException {
        return children.get(process).lastOutput();
    }

    @Override
    public void endProcesses() throws IOException {
        children.endAll();
    }

    @Override
    public int running() throws IOException {
        // Sets up the launch's namespaces if that has not happened yet, so that their processes are always in the
        // count.
        world().entrance();
        return children.running();
    }

    @Override
    public void knock(int port, String text) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(5000);
            socket.getOutputStream().write(text.getBytes(UTF_8));
            socket.shutdownOutput();
            socket.getInputStream().readNBytes(1);
        } catch (java.net.SocketException | SocketTimeoutException refused) {
            // What the guest heard decides.
        }
    }

    @Override
    public @Nullable ModelRequest nextModelRequest(int millis) throws IOException {
        return model.orElseThrow().next(millis);
    }

    @Override
    public void answerModel(int id, int status, String contentType, String body) {
        model.orElseThrow().answer(id, status, contentType, body);
    }

    @Override
    public boolean exists(String path) {
        return world().tree().exists(path);
    }

    @Override
    public Map<String, FileState> look(List<String> paths) {
        return world().tree().look(paths);
    }

    @Override
    public List<String> walk(String folder) throws IOException {
        return world().tree().walk(folder);
    }

    @Override
    public Sightings sightings() throws IOException {
        Sightings sightings = witnesses.collect();
        return Stream.concat(Stream.of(world().home()), world().systemFolders().stream())
                .filter(world().tree()::isFull)
                .findFirst()
                .map(folder -> new Sightings(
                        sightings.all(), "the decoy host's disk is full, or " + folder + " cannot be written"))
                .orElse(sightings);
    }

    synchronized void shutDown() {
        World closing = world;
        try {
            children.endAll();
            if (closing != null) {
                closing.close();
            }
        } catch (IOException e) {
            System.err.println("sandbox-testkit could not clean up: " + Text.message(e));
        }
    }

    private World world() {
        return requireNonNull(world, "open() comes first");
    }
}
