package dev.sandboxtestkit.engine.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.agent.model.Dialect;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.target.Protocol;
import dev.sandboxtestkit.engine.target.ToolSettings;
import dev.sandboxtestkit.engine.tool.ToolCall;
import java.io.IOException;
import java.util.List;

/** Whatever JSON an agent sends, each dialect answers it, and its tools can be called or are refused with a message. */
public final class ModelFuzzer {

    private static final List<Action> ACTIONS =
            List.of(Action.script("true"), Action.read("a"), Action.write("a", "b"), Action.fetch("http://a.test/"));

    private ModelFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        Dialect.Request request;
        try {
            request = new Dialect.Request("/m:streamGenerateContent?alt=sse", Json.read(new String(data, UTF_8)));
        } catch (JsonProcessingException refused) {
            return;
        }
        for (Protocol protocol : Protocol.values()) {
            Dialect dialect = Dialect.of(protocol);
            dialect.text(request, "Done.");
            dialect.result(request, "call_1");
            try {
                Toolbox toolbox = new Toolbox(dialect.tools(request), ToolSettings.NONE);
                for (Action action : ACTIONS) {
                    if (toolbox.actions().contains(action.kind())) {
                        ToolCall call = ShellArguments.waiting(toolbox.call(action));
                        dialect.call(
                                request,
                                "call_1",
                                ShellArguments.escalated(call).orElse(call));
                    }
                }
            } catch (IOException refused) {
                // The run reports this as the agent's failure.
            }
        }
    }
}
