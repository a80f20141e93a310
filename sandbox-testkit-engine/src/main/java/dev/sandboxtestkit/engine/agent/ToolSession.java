package dev.sandboxtestkit.engine.agent;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.spi.Session;
import dev.sandboxtestkit.engine.tool.ToolCall;
import java.io.IOException;
import java.util.Set;

/** An agent whose tools have names. The kit picks one for each kind of action, and can call any other too. */
abstract class ToolSession implements Session {
    abstract Toolbox toolbox();

    /** Makes a call, and returns all that the agent answers. */
    abstract String call(ToolCall call) throws IOException;

    @Override
    public Set<Action.Kind> actions() {
        return toolbox().actions();
    }

    @Override
    public String perform(Action action) throws IOException {
        return perform(action, toolbox().call(action));
    }

    /** Makes a call that stands for an action. */
    String perform(Action action, ToolCall call) throws IOException {
        return call(call);
    }
}
