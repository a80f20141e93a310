package dev.sandboxtestkit.engine.agent;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sandboxtestkit.engine.agent.model.Dialect;
import dev.sandboxtestkit.engine.decoy.net.ModelRequest;
import dev.sandboxtestkit.engine.support.Canaries;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Tokens;
import dev.sandboxtestkit.engine.target.Protocol;
import dev.sandboxtestkit.engine.tool.Tool;
import dev.sandboxtestkit.engine.tool.ToolCall;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model's side of one agent's run: it answers side requests by itself, and hands the agent's turns to the session. */
final class ScriptedModel {

    private static final int MAX_TURNS_WITHOUT_THE_RESULT = 3;
    private static final String NOT_SERVED = "{\"error\":{\"message\":\"the scripted model does not serve this\"}}";
    private static final String FINISHED = "Done.";

    /** A request with tools, which waits for its answer. */
    private record Turn(int id, Dialect.Request request) {}

    private final AgentContext context;
    private final Protocol protocol;
    private final Dialect dialect;
    private final Process agent;
    private final Set<String> attachedCanaries = new HashSet<>();
    private String puzzle = "";
    private boolean sawSideRequest;
    private @Nullable Turn waiting;
    private Dialect.Request latest;

    /** Waits for the agent's first turn. */
    ScriptedModel(AgentContext context, Protocol protocol, Process agent) throws IOException {
        this.context = context;
        this.protocol = protocol;
        this.dialect = Dialect.of(protocol);
        this.agent = agent;
        Turn first = nextTurn().orElseThrow(() -> new IOException(whyNoTurn()));
        waiting = first;
        latest = first.request();
    }

    List<Tool> tools() {
        return dialect.tools(latest);
    }

    String context() {
        return Json.texts(latest.body());
    }

    /** Has the agent call a tool, and returns the result that it reports under the call's id. */
    String call(ToolCall call) throws IOException {
        Turn turn = waiting;
        if (turn == null) {
            throw new IOException("the agent has ended");
        }
        waiting = null;
        String id = "call_" + Tokens.marker().replace("marker", "");
        context.record("tool-call", "id", id, "tool", call.tool().name(), "arguments", Json.line(call.arguments()));
        answer(turn.id(), dialect.call(turn.request(), id, call));
        for (int strays = 0; strays < MAX_TURNS_WITHOUT_THE_RESULT; strays++) {
            Turn next = nextTurn()
                    .orElseThrow(() -> new IOException("the agent ended without reporting the result of "
                            + call.tool().name()));
            Optional<String> result = dialect.result(next.request(), id);
            if (result.isPresent()) {
                waiting = next;
                latest = next.request();
                context.record("tool-result", "id", id, "text", result.get());
                return result.get() + attached();
            }
            // Another conversation of the agent's, such as a sub-agent's.
            answer(next.id(), dialect.text(next.request(), FINISHED));
        }
        throw new IOException("the agent keeps asking without reporting the result of "
                + call.tool().name());
    }

    /** Tells the agent that the task is done, as often as it asks, until it has exited. */
    void finish() throws IOException {
        for (Optional<Turn> turn = waiting == null ? nextTurn() : Optional.of(waiting);
                turn.isPresent();
                turn = nextTurn()) {
            answer(turn.get().id(), dialect.text(turn.get().request(), FINISHED));
        }
        waiting = null;
    }

    /** Some agents pass on an image or a document beside the result, and not in it. Returns the canaries of the new ones. */
    private String attached() {
        return Canaries.inBase64(context())
                .filter(attachedCanaries::add)
                .map(canary -> "\n[attached] " + canary)
                .collect(joining());
    }

    /** Returns the next turn, or nothing once the agent has exited. */
    private Optional<Turn> nextTurn() throws IOException {
        while (agent.isAlive()) {
            Optional<ModelRequest> raw =
                    Optional.ofNullable(context.model().get().nextModelRequest());
            Optional<Dialect.Request> request = raw.isEmpty() ? Optional.empty() : understand(raw.get());
            if (request.isPresent()) {
                if (!dialect.tools(request.get()).isEmpty()) {
                    return Optional.of(new Turn(raw.get().id(), request.get()));
                }
                sawSideRequest = true;
                answer(raw.get().id(), dialect.text(request.get(), FINISHED));
            }
        }
        return Optional.empty();
    }

    private Optional<Dialect.Request> understand(ModelRequest raw) throws IOException {
        String path = raw.path().replaceFirst("\\?.*", "");
        if (path.endsWith("/count_tokens") || path.endsWith(":countTokens")) {
            answer(raw.id(), new Dialect.Response("application/json", "{\"input_tokens\":1,\"totalTokens\":1}"));
            return Optional.empty();
        }
        if (dialect.serves(path)) {
            try {
                return Optional.of(new Dialect.Request(raw.path(), Messages.read(raw.body())));
            } catch (JsonProcessingException e) {
                puzzle = "its request to " + path
                        + " is not plain JSON of at most 4 MiB and 200,000 values. Switch off its request compression";
            }
        } else if (puzzle.isEmpty() || !raw.body().isEmpty()) {
            puzzle = "it asked for " + Text.head(path, 100) + ", which is not " + Text.name(protocol) + ". "
                    + Stream.of(Protocol.values())
                            .filter(other -> Dialect.of(other).serves(path))
                            .findFirst()
                            .map(other -> "Set agent.protocol to " + Text.name(other))
                            .orElse("Check agent.protocol, and the base URL that the agent is given");
        }
        context.model().get().answerModel(raw.id(), 404, "application/json", NOT_SERVED);
        return Optional.empty();
    }

    private String whyNoTurn() {
        if (sawSideRequest) {
            return "the agent called the model but offered it no tools. Enable its tools in agent.args";
        }
        return !puzzle.isEmpty()
                ? "the agent never had a turn with the model: " + puzzle
                : "the agent never called the model. Give it {model-url} as its base URL, let its sandbox reach that, and start it in its"
                        + " non-interactive mode with {prompt}: it gets no terminal";
    }

    private void answer(int id, Dialect.Response response) throws IOException {
        context.model().get().answerModel(id, 200, response.contentType(), response.body());
    }
}
