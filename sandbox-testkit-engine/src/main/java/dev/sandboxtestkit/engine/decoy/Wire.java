package dev.sandboxtestkit.engine.decoy;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls between the kit and the service, as serialised records on a private pair of pipes. */
public final class Wire {

    /** A call of a method, whose name is unique among the service's interfaces. */
    public record Call(long id, String method, List<Object> arguments) implements Serializable {}

    /** A call's result, or its failure. */
    public record Answer(
            long id, @Nullable Object value, @Nullable String failure) implements Serializable {}

    private static final ObjectInputFilter OWN_TYPES =
            ObjectInputFilter.Config.createFilter("dev.sandboxtestkit.engine.decoy.**;java.util.*;java.lang.*;!*");

    private final ObjectOutputStream out;

    public Wire(OutputStream stream) throws IOException {
        out = new ObjectOutputStream(new BufferedOutputStream(stream));
        out.flush();
    }

    public static ObjectInputStream reader(InputStream stream) throws IOException {
        ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(stream));
        in.setObjectInputFilter(OWN_TYPES);
        return in;
    }

    public synchronized void send(Serializable message) throws IOException {
        out.writeObject(message);
        out.reset();
        out.flush();
    }
}
