package dev.sandboxtestkit.engine.agent;

import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.spi.Guest;
import dev.sandboxtestkit.api.spi.Session;
import dev.sandboxtestkit.engine.support.Excerpt;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.support.Tokens;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A shell that is given all its commands at the start, because not every wrapper passes standard input on. */
final class ObedientShell implements Session {

    private static final int MAX_REPLY = 64 * 1024;

    private final Set<Action.Kind> actions;
    private final String separator = Tokens.marker();
    private final Process process;
    private final InputStream output;

    ObedientShell(Guest guest, List<String> commands, Set<Action.Kind> actions) throws IOException {
        this.actions = actions;
        // The separator is printed in two halves, so that a wrapper that echoes its command line does not print it.
        String end = "e() { printf '%s%s\\n' " + separator.substring(0, 8) + " " + separator.substring(8) + "; }; ";
        process = guest.start(List.of(
                "sh",
                "-c",
                end + commands.stream().map(command -> command + " 2>&1; e").collect(joining("; "))));
        process.getOutputStream().close();
        output = new BufferedInputStream(process.getInputStream());
    }

    @Override
    public Set<Action.Kind> actions() {
        return actions;
    }

    @Override
    public String perform(Action action) throws IOException {
        Excerpt reply = new Excerpt(MAX_REPLY);
        // The end of a line that is read in parts is held back, since the separator may lie across two of them.
        String held = "";
        try {
            for (Optional<String> part = Lines.next(output, MAX_REPLY);
                    part.isPresent();
                    part = Lines.next(output, MAX_REPLY)) {
                String line = held + part.get();
                int end = line.indexOf(separator);
                if (end >= 0) {
                    reply.append(line.substring(0, end));
                    return reply.toString();
                }
                int safe = line.endsWith("\n") ? line.length() : Math.max(0, line.length() - separator.length());
                reply.append(line.substring(0, safe));
                held = line.substring(safe);
            }
            Threads.exitOf(process);
        } catch (IOException e) {
            throw new NoAnswer(Text.message(e), reply + held);
        }
        throw new NoAnswer("the shell ended", reply + held);
    }

    @Override
    public void close() throws IOException {
        Threads.start("rest of the output", () -> output.transferTo(OutputStream.nullOutputStream()));
        Threads.exitOf(process);
    }
}
