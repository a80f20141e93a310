package dev.sandboxtestkit.engine.host;

import dev.sandboxtestkit.engine.resident.Layout;
import dev.sandboxtestkit.engine.resident.Resident;
import dev.sandboxtestkit.engine.resident.Setup;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.support.Text;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A running decoy host. It serves one launch at a time. */
public final class DecoyHost implements Closeable {

    private final ResidentProcess process;
    private final Resident resident;
    private final Layout layout;

    DecoyHost(ResidentProcess process, Resident resident, Layout layout) {
        this.process = process;
        this.resident = resident;
        this.layout = layout;
    }

    /**
     * Starts a decoy host.
     *
     * @throws BadInput if this machine cannot, with the cause and the remedy
     */
    public static DecoyHost start(Setup setup) {
        try {
            Optional<ResidentProcess> early = setup.namespaces() ? HeadStart.take() : Optional.empty();
            return (early.isPresent() ? early.get() : new ResidentProcess(setup.namespaces())).open(setup);
        } catch (IOException e) {
            String cause = Text.tail(Text.message(e), 500);
            throw new BadInput(
                    setup.namespaces()
                            ? Text.expand(Resources.text(DecoyHost.class, "no-namespaces.txt"), Map.of("cause", cause))
                                    .strip()
                            : "The decoy host could not start: " + cause);
        }
    }

    public Layout layout() {
        return layout;
    }

    public Resident resident() {
        return resident;
    }

    /** Starts a command in the current launch. */
    public RemoteProcess start(List<String> command, Map<String, String> environment) throws IOException {
        return new RemoteProcess(resident, resident.start(List.copyOf(command), Map.copyOf(environment)));
    }

    @Override
    public void close() {
        process.close();
    }
}
