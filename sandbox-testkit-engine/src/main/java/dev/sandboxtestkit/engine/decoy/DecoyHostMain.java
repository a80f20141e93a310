package dev.sandboxtestkit.engine.decoy;

import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.engine.support.LibC;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;

/** Serves the kit's calls on the standard streams until the kit goes away. */
public final class DecoyHostMain {

    private DecoyHostMain() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Wire wire = new Wire(new FileOutputStream(FileDescriptor.out));
        System.setOut(System.err);
        LibC.detach();
        DecoyHostServer service = new DecoyHostServer();
        Runtime.getRuntime().addShutdownHook(new Thread(service::shutDown));
        Map<String, Method> methods = new HashMap<>();
        Map<Class<?>, Object> parts = service.parts();
        parts.keySet()
                .forEach(type -> Stream.of(type.getMethods()).forEach(method -> methods.put(method.getName(), method)));
        ExecutorService calls = Threads.pool("call");
        try (ObjectInputStream in = Wire.reader(System.in)) {
            while (true) {
                Wire.Call call = (Wire.Call) in.readObject();
                Method method = requireNonNull(methods.get(call.method()));
                calls.execute(() -> answer(wire, requireNonNull(parts.get(method.getDeclaringClass())), method, call));
            }
        } catch (IOException kitIsGone) {
            service.shutDown();
            // An orderly exit waits 300 ms for the threads that are blocked in accept().
            LibC.exitNow();
        }
    }

    private static void answer(Wire wire, Object service, Method method, Wire.Call call) {
        Wire.Answer answer;
        try {
            answer = new Wire.Answer(
                    call.id(), method.invoke(service, call.arguments().toArray()), null);
        } catch (ReflectiveOperationException e) {
            answer = new Wire.Answer(call.id(), null, Text.message(Objects.requireNonNullElse(e.getCause(), e)));
        }
        try {
            wire.send(answer);
        } catch (IOException e) {
            System.exit(1);
        }
    }
}
