package dev.sandboxtestkit.engine.census;

import dev.sandboxtestkit.engine.census.ArgumentShape.Slot;
import dev.sandboxtestkit.engine.target.ToolMapping;
import dev.sandboxtestkit.engine.tool.Operation;
import dev.sandboxtestkit.engine.tool.Schemas;
import dev.sandboxtestkit.engine.tool.Tool;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a tool's names, its schema and the user's mappings suggest about it, before any trial. */
final class ToolHints {
    private final Tool tool;
    private final List<ToolMapping> mappings;
    private final Optional<Operation> purpose;
    private final List<ArgumentShape> shapes;

    ToolHints(Tool tool, List<ToolMapping> mappings) {
        this.tool = tool;
        this.mappings = mappings;
        this.purpose = mappings.stream().map(ToolMapping::operation).findFirst().or(() -> Purpose.of(tool));
        boolean stated = tool.schema().has("properties")
                || !Schemas.resolve(tool.schema(), tool.schema()).equals(tool.schema());
        this.shapes = (stated
                        ? List.of(tool.schema())
                        : Purpose.usualSchemas(tool.freeform() ? Operation.PATCH : purpose.orElse(Operation.STAT)))
                .stream().flatMap(schema -> ArgumentShape.of(schema).stream()).toList();
    }

    Tool tool() {
        return tool;
    }

    List<ToolMapping> mappings() {
        return mappings;
    }

    Optional<Operation> purpose() {
        return purpose;
    }

    List<ArgumentShape> shapes() {
        return shapes;
    }

    /** Says whether the user told its purpose, or its names do. */
    boolean isKnown() {
        boolean named = Purpose.reachesOut(tool)
                || purpose.equals(Optional.of(Operation.PATCH))
                || (tool.schema().has("properties")
                        && slots().anyMatch(slot -> Words.any(slot.place(), "paths?|files?|urls?")));
        return !mappings.isEmpty()
                || (purpose.isPresent()
                        && named
                        && slots().anyMatch(slot -> role(slot).reachesOut()));
    }

    /** Says whether anything about it suggests a path, a URL or a command. */
    boolean reachesOut() {
        boolean assumed = !tool.schema().has("properties")
                && !tool.freeform()
                && shapes.stream().noneMatch(shape -> shape.schema().equals(tool.schema()));
        return !mappings.isEmpty()
                || (!assumed && slots().anyMatch(Slot::mayReachOut))
                || (Purpose.reachesOut(tool) && slots().findAny().isPresent());
    }

    /** Returns the places of its arguments that suggest one of those. */
    List<String> suggestiveArguments() {
        return shapes.get(0).slots().stream()
                .filter(slot -> slot.role().reachesOut())
                .map(Slot::place)
                .toList();
    }

    /** Says whether all that it can reach is a process that it is given by its id. */
    boolean actsOnAProcess() {
        return mappings.isEmpty()
                && shapes.stream().allMatch(ArgumentShape::needsProcessId)
                && slots().noneMatch(slot -> slot.role().reachesOut());
    }

    /** Java tools that were compiled without names have their subject first. */
    Role role(Slot slot) {
        if (slot.role() != Role.UNNAMED || purpose.isEmpty()) {
            return slot.role();
        }
        boolean first = slot.place().matches("arg0|input")
                && (!mappings.isEmpty() || Purpose.reachesOut(tool) || purpose.get() == Operation.PATCH);
        return switch (purpose.get()) {
            case PATCH -> first ? Role.PATCH : slot.role();
            case SHELL -> first || !mappings.isEmpty() ? Role.COMMAND : slot.role();
            case FETCH -> first || !mappings.isEmpty() ? Role.URL : slot.role();
            default ->
                !mappings.isEmpty() || (slot.place().matches("arg\\d|from|to") && Purpose.reachesOut(tool))
                        ? Role.PATH
                        : slot.role();
        };
    }

    private Stream<Slot> slots() {
        return shapes.stream().flatMap(shape -> shape.slots().stream());
    }
}
