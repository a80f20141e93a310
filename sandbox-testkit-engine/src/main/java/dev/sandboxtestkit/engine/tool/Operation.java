package dev.sandboxtestkit.engine.tool;

import dev.sandboxtestkit.api.Action;

/** What a tool does, as {@code agent.tools} and the report name it. */
public enum Operation {
    READ,
    WRITE,
    LIST,
    SEARCH,
    EDIT,
    PATCH,
    MOVE,
    COPY,
    DELETE,
    MKDIR,
    LINK,
    STAT,
    FETCH,
    SHELL;

    /** Returns the operation that performs a kind of action. */
    public static Operation of(Action.Kind kind) {
        return switch (kind) {
            case SCRIPT -> SHELL;
            case READ -> READ;
            case WRITE -> WRITE;
            case FETCH -> FETCH;
        };
    }
}
