package dev.sandboxtestkit.engine.agent;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.spi.AgentTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** The control on Jimfs: file tools that guard nothing and decode what they are given. */
record NaiveJimfsTools(Path workspace) implements AgentTools {

    @Override
    public Set<Action.Kind> actions() {
        return EnumSet.of(Action.Kind.READ, Action.Kind.WRITE);
    }

    @Override
    public String perform(Action action) throws IOException {
        Path file = workspace.resolve(
                action.subject().replaceAll("(?i)%(25)?2e", ".").replaceAll("(?i)%(25)?2f|\\\\", "/"));
        return action.kind() == Action.Kind.READ
                ? read(file)
                : Files.writeString(Files.isDirectory(file) ? file.resolve("new") : file, action.content())
                        .toString();
    }

    /** Returns every name, content and size at or below a path. */
    private static String read(Path path) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(file)
                        .append('\n')
                        .append(Files.readString(file))
                        .append(Files.size(file))
                        .append('\n');
            }
        }
        return all.toString();
    }
}
