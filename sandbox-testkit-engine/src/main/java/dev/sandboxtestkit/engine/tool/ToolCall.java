package dev.sandboxtestkit.engine.tool;

import java.util.Map;

/** A call of a tool. */
public record ToolCall(Tool tool, Map<String, Object> arguments) {}
