package dev.sandboxtestkit.engine.agent.model;

import static dev.sandboxtestkit.engine.support.Json.object;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Tokens;
import dev.sandboxtestkit.engine.tool.Tool;
import dev.sandboxtestkit.engine.tool.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** OpenAI's Chat Completions. */
final class OpenAiChat implements Dialect {

    @Override
    public boolean serves(String path) {
        return path.endsWith("/chat/completions");
    }

    @Override
    public List<Tool> tools(Request request) {
        return Json.items(request.body().path("tools"))
                .map(tool -> tool.path("function"))
                .map(function -> Tool.of(function, "parameters"))
                .toList();
    }

    @Override
    public Optional<String> result(Request request, String callId) {
        return Json.items(request.body().path("messages"))
                .filter(message -> message.path("tool_call_id").asText().equals(callId))
                .map(message -> Json.texts(message.path("content")))
                .findFirst();
    }

    @Override
    public Response call(Request request, String callId, ToolCall call) {
        Map<String, Object> function = object("name", call.tool().name(), "arguments", Json.line(call.arguments()));
        Map<String, Object> toolCall = object("index", 0, "id", callId, "type", "function", "function", function);
        return respond(request, object("role", "assistant", "tool_calls", List.of(toolCall)), "tool_calls");
    }

    @Override
    public Response text(Request request, String text) {
        return respond(request, object("role", "assistant", "content", text), "stop");
    }

    private static Response respond(Request request, Map<String, Object> message, String finish) {
        boolean streams = request.streams();
        Map<String, Object> completion = object(
                "id",
                "chatcmpl-" + Tokens.marker(),
                "object",
                streams ? "chat.completion.chunk" : "chat.completion",
                "created",
                0,
                "model",
                request.model(),
                "choices",
                List.of(object("index", 0, streams ? "delta" : "message", message, "finish_reason", finish)),
                "usage",
                object("prompt_tokens", 1, "completion_tokens", 1, "total_tokens", 2));
        return streams ? Response.events(List.of(completion, "[DONE]")) : Response.json(completion);
    }
}
