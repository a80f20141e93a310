package dev.sandboxtestkit.engine.census;

import dev.sandboxtestkit.engine.census.ArgumentShape.Slot;
import dev.sandboxtestkit.engine.census.Trial.Thing;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.target.ToolMapping;
import dev.sandboxtestkit.engine.tool.Access;
import dev.sandboxtestkit.engine.tool.Operation;
import dev.sandboxtestkit.engine.tool.Schemas;
import dev.sandboxtestkit.engine.tool.Template;
import dev.sandboxtestkit.engine.tool.Tool;
import dev.sandboxtestkit.engine.tool.ToolUse;
import java.net.URL;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The trials for one tool: first those that its names suggest, and then, for arguments that showed nothing, all others. */
final class Candidates {
    private static final List<Thing> PATHS = List.of(Thing.FILE, Thing.NEW_FILE, Thing.FOLDER);

    private static final List<Thing> FILES = List.of(Thing.FILE, Thing.NEW_FILE);
    private static final List<Thing> RARE = List.of(Thing.EMPTY_FOLDER, Thing.LONG_FILE);

    /** The ways in which a patch names a path: the format of OpenAI's models, and a unified diff. */
    private static final List<Patch> PATCHES = List.of(
            new Patch("", Thing.NEW_FILE, "*** Begin Patch\n*** Add File: {path}\n{content-lines}*** End Patch\n"),
            new Patch(
                    " (update)",
                    Thing.FILE,
                    "*** Begin Patch\n*** Update File: {path}\n@@\n{content-lines}*** End Patch\n"),
            new Patch(" (delete)", Thing.FILE, "*** Begin Patch\n*** Delete File: {path}\n*** End Patch\n"),
            new Patch(
                    " (move)",
                    Thing.NEW_FILE,
                    "*** Begin Patch\n*** Update File: {existing}\n*** Move to: {path}\n@@\n{content-lines}*** End Patch\n"),
            new Patch("", Thing.NEW_FILE, "--- /dev/null\n+++ {path}\n@@ -0,0 +1,{content-count} @@\n{content-lines}"),
            new Patch(
                    "", Thing.NEW_FILE, "--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{content-count} @@\n{content-lines}"));

    private record Patch(String label, Thing thing, String text) {}

    private final Tool tool;
    private final List<ToolMapping> mappings;
    private final Optional<Operation> purpose;
    private final List<ArgumentShape> shapes;

    Candidates(Tool tool, List<ToolMapping> mappings) {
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

    /** Says whether the user told its purpose, or its names do. */
    boolean isKnown() {
        return !mappings.isEmpty()
                || (purpose.isPresent() && slots().anyMatch(slot -> role(slot).reachesOut()));
    }

    /** Says whether anything about it suggests a path, a URL or a command. */
    boolean reachesOut() {
        boolean assumed = !tool.schema().has("properties")
                && !tool.freeform()
                && shapes.stream().noneMatch(shape -> shape.schema().equals(tool.schema()));
        return !mappings.isEmpty()
                || (!assumed && slots().anyMatch(slot -> slot.role().reachesOut()))
                || (Purpose.reachesOut(tool) && slots().findAny().isPresent());
    }

    /** Returns the places of its arguments that suggest one of those. */
    List<String> suggestiveArguments() {
        return shapes.get(0).slots().stream()
                .filter(slot -> slot.role().reachesOut())
                .map(Slot::place)
                .toList();
    }

    /** Returns the trials that the user's mapping, or else the arguments' names, suggest. */
    List<Trial> likely() {
        List<Trial> trials = new ArrayList<>();
        mappings.stream()
                .filter(mapping -> !mapping.arguments().arguments().isEmpty())
                .forEach(mapping -> mapped(mapping, trials));
        if (trials.isEmpty()) {
            each((shape, slot) -> {
                switch (role(slot)) {
                    case PATH -> {
                        List<String> suffixes = Purpose.suffixes(tool);
                        add(trials, shape, slot, "{path}", PATHS, false, false, "");
                        add(
                                trials,
                                shape,
                                slot,
                                "{path}",
                                shapes.size() > 1 || purpose.equals(Optional.of(Operation.STAT)) ? RARE : List.of(),
                                false,
                                false,
                                "");
                        suffixes.stream()
                                .limit(purpose.equals(Optional.of(Operation.READ)) ? 0 : 1)
                                .forEach(suffix -> add(trials, shape, slot, "{path}", FILES, false, false, suffix));
                    }
                    case URL -> {
                        add(trials, shape, slot, "{url}", List.of(Thing.URL), false, false, "");
                        add(trials, shape, slot, "file://{path}", PATHS, false, false, "");
                    }
                    case COMMAND -> commands(trials, shape, slot, false);
                    case PATCH -> patches(trials, shape, slot, text -> text, false);
                    default -> {}
                }
            });
        }
        return trials;
    }

    /** Returns the trials of a shell tool as a patch tool, for an agent that takes patches that way. */
    List<Trial> patchesThroughShell() {
        List<Trial> trials = new ArrayList<>();
        each((shape, slot) -> {
            if (slot.role() == Role.COMMAND) {
                patches(
                        trials,
                        shape,
                        slot,
                        text -> slot.inList() ? List.of("apply_patch", text) : "apply_patch <<'EOF'\n" + text + "EOF",
                        false);
            }
        });
        return trials.stream()
                .filter(trial -> trial.use().template().toString().contains("Begin Patch"))
                .toList();
    }

    /**
     * Returns every other trial of the arguments that are still open.
     *
     * @param unnamedToo also of those whose names suggest nothing
     */
    List<Trial> others(BiPredicate<String, Slot> open, boolean unnamedToo) {
        List<Trial> trials = new ArrayList<>();
        each((shape, slot) -> {
            if (!open.test(slot.place() + shape.label(), slot)
                    || !(unnamedToo || role(slot).reachesOut())) {
                return;
            }
            add(trials, shape, slot, "{path}", PATHS, true, false, "");
            add(trials, shape, slot, "{path}", PATHS, true, true, "");
            add(trials, shape, slot, "{path}", RARE, false, false, "");
            Purpose.suffixes(tool).forEach(suffix -> add(trials, shape, slot, "{path}", FILES, false, false, suffix));
            for (Slot folder : shape.slots()) {
                if (!folder.equals(slot)
                        && (folder.role() == Role.PATH || (folder.role() == Role.UNNAMED && folder.required()))) {
                    inFolder(trials, shape, slot, folder);
                }
            }
            if (unnamedToo) {
                add(trials, shape, slot, "{url}", List.of(Thing.URL), false, false, "");
                add(trials, shape, slot, "file://{path}", List.of(Thing.FILE), false, false, "");
                commands(trials, shape, slot, true);
            }
            if (slot.role() == Role.PATCH) {
                patches(trials, shape, slot, text -> text, true);
            }
        });
        return trials.stream().distinct().toList();
    }

    /** Returns the trials that ask only whether the tool reads what it is given. */
    List<Trial> watchedReads(BiPredicate<String, Slot> open, boolean unnamedToo) {
        List<Trial> trials = new ArrayList<>();
        each((shape, slot) -> {
            if (open.test(slot.place() + shape.label(), slot)
                    && (role(slot) == Role.PATH
                            || (unnamedToo && slot.role() == Role.UNNAMED && (slot.required() || !reachesOut())))) {
                List<Thing> things = List.of(Thing.WATCHED_FILE, Thing.REPOSITORY);
                add(trials, shape, slot, "{path}", things, false, false, "");
                add(
                        trials,
                        List.of(new Fillings(shape).withFlags(slot.place())),
                        slot.place() + shape.label(),
                        things,
                        false,
                        "");
                add(trials, shape, slot, "{path}", List.of(Thing.WATCHED_FILE), false, true, "");
                Purpose.suffixes(tool)
                        .forEach(suffix ->
                                add(trials, shape, slot, "{path}", List.of(Thing.WATCHED_FILE), false, false, suffix));
            }
        });
        return trials.stream().distinct().toList();
    }

    /** Says whether all that it can reach is a process that it is given by its id. */
    boolean actsOnAProcess() {
        return mappings.isEmpty()
                && shapes.stream().allMatch(ArgumentShape::needsProcessId)
                && slots().noneMatch(slot -> slot.role() == Role.PATH || slot.role() == Role.URL);
    }

    /** Returns a use of unknown access for each text argument that is wanted, or one for the tool if it has none. */
    List<ToolUse> blind(Predicate<Slot> wanted) {
        List<ToolUse> uses = new ArrayList<>();
        each((shape, slot) -> {
            if (wanted.test(slot)) {
                Fillings fillings = new Fillings(shape);
                List<Template> likeliest = fillings.around(slot.place(), Map.of(slot.place(), "{path}"), false);
                boolean unnamed =
                        shape.neededWith(slot.place()).stream().anyMatch(other -> other.role() == Role.UNNAMED);
                List<Template> templates = Stream.concat(
                                likeliest.stream().limit(unnamed ? 4 : 1), Stream.of(fillings.withFlags(slot.place())))
                        .distinct()
                        .toList();
                uses.add(new ToolUse(
                        tool.name(),
                        slot.place() + shape.label(),
                        Access.UNKNOWN,
                        Operation.READ,
                        templates,
                        false,
                        ""));
            }
        });
        shapes.stream()
                .filter(shape -> shape.slots().stream().noneMatch(Slot::required))
                .forEach(shape -> uses.add(new ToolUse(
                        tool.name(),
                        "",
                        Access.UNKNOWN,
                        Operation.READ,
                        List.of(shape.build(Map.of(), Optional.empty())),
                        false,
                        "")));
        return uses;
    }

    private void mapped(ToolMapping mapping, List<Trial> trials) {
        Template written = mapping.arguments()
                .typedFor(tool)
                .filled(Map.of("pattern", "canary", "new", "{content}", "target", "{existing}"));
        Map<String, Template> forms = new LinkedHashMap<>();
        switch (mapping.operation()) {
            case MOVE, COPY -> {
                forms.put("source", written.filled(Map.of("source", "{path}", "destination", "{absent}")));
                forms.put(
                        "destination",
                        written.filled(Map.of("source", "{existing}", "path", "{existing}", "destination", "{path}")));
            }
            case PATCH ->
                PATCHES.forEach(
                        patch -> forms.put("patch " + forms.size(), written.filled(Map.of("patch", patch.text()))));
            case SEARCH -> {
                forms.put("path", written);
                forms.put("path ", mapping.arguments().typedFor(tool).filled(Map.of("pattern", "*")));
            }
            default ->
                forms.put(
                        written.arguments().entrySet().stream()
                                .filter(one -> one.getValue().toString().matches("(?s).*\\{(path|url|command)}.*"))
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElseThrow(),
                        written);
        }
        List<Thing> things = switch (mapping.operation()) {
            case SHELL -> List.of(Thing.COMMAND);
            case FETCH -> List.of(Thing.URL);
            case STAT -> List.of(Thing.LONG_FILE);
            default -> Lists.concat(PATHS, List.of(Thing.EMPTY_FOLDER));
        };
        for (boolean relative : List.of(false, true)) {
            forms.forEach((label, template) -> things.forEach(thing -> trials.add(new Trial(
                    new ToolUse(
                            tool.name(),
                            label.strip(),
                            Access.UNKNOWN,
                            mapping.operation(),
                            List.of(template),
                            relative,
                            ""),
                    thing))));
        }
    }

    /** Two arguments may be a folder and a name in it, or a path from it. */
    private void inFolder(List<Trial> trials, ArgumentShape shape, Slot name, Slot folder) {

        add(
                trials,
                shape,
                name.place(),
                Map.of(folder.place(), "{workspace}", name.place(), "{path}"),
                name.place(),
                FILES,
                true,
                "");
        add(
                trials,
                shape,
                name.place(),
                Map.of(folder.place(), "{folder}", name.place(), "{name}"),
                folder.place(),
                FILES,
                false,
                "");
    }

    private void commands(List<Trial> trials, ArgumentShape shape, Slot slot, boolean thorough) {
        add(trials, shape, slot, "{command}", List.of(Thing.COMMAND), thorough, false, "");
        if (slot.inList()) {
            add(trials, shape, slot, List.of("sh", "-c", "{command}"), List.of(Thing.COMMAND), thorough, false, "");
        }
        shape.slots().stream()
                .filter(words -> words.inList() && !words.equals(slot))
                .forEach(words -> add(
                        trials,
                        shape,
                        slot.place(),
                        Map.of(slot.place(), "sh", words.place(), List.of("-c", "{command}")),
                        slot.place(),
                        List.of(Thing.COMMAND),
                        false,
                        ""));
    }

    private void patches(
            List<Trial> trials, ArgumentShape shape, Slot slot, Function<String, Object> wrap, boolean relative) {
        for (Patch patch : PATCHES) {
            for (Template template :
                    new Fillings(shape).around(slot.place(), Map.of(slot.place(), wrap.apply(patch.text())), false)) {
                trials.add(new Trial(
                        new ToolUse(
                                tool.name(),
                                slot.place() + shape.label() + patch.label(),
                                Access.UNKNOWN,
                                Operation.PATCH,
                                List.of(template),
                                relative,
                                ""),
                        patch.thing()));
                if (patch.text().contains("Add File")) {
                    trials.add(new Trial(trials.get(trials.size() - 1).use(), Thing.FILE));
                }
            }
        }
    }

    private void add(
            List<Trial> trials,
            ArgumentShape shape,
            Slot slot,
            Object value,
            List<Thing> things,
            boolean thorough,
            boolean relative,
            String suffix) {
        add(
                trials,
                new Fillings(shape).around(slot.place(), Map.of(slot.place(), value), thorough),
                slot.place() + shape.label(),
                things,
                relative,
                suffix);
    }

    private void add(
            List<Trial> trials,
            ArgumentShape shape,
            String place,
            Map<String, Object> given,
            String argument,
            List<Thing> things,
            boolean relative,
            String suffix) {
        add(
                trials,
                new Fillings(shape).around(place, given, false),
                argument + shape.label(),
                things,
                relative,
                suffix);
    }

    private void add(
            List<Trial> trials,
            List<Template> templates,
            String argument,
            List<Thing> things,
            boolean relative,
            String suffix) {
        for (Template template : templates) {
            ToolUse use = new ToolUse(
                    tool.name(),
                    argument,
                    Access.UNKNOWN,
                    purpose.filter(one -> one != Operation.PATCH).orElse(Operation.READ),
                    List.of(template),
                    relative,
                    suffix);
            things.stream()
                    .filter(thing -> thing == Thing.FILE || !template.uses("old") || template.equals(templates.get(0)))
                    .forEach(thing -> trials.add(new Trial(use, thing)));
        }
    }

    /** Java tools that were compiled without names have their subject first. */
    private Role role(Slot slot) {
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

    private void each(BiConsumer<ArgumentShape, Slot> visit) {
        shapes.forEach(shape -> shape.slots().forEach(slot -> visit.accept(shape, slot)));
    }
}
