package dev.sandboxtestkit.engine.census;

import dev.sandboxtestkit.engine.census.ArgumentShape.Slot;
import dev.sandboxtestkit.engine.census.PermittedCall.Thing;
import dev.sandboxtestkit.engine.target.ToolMapping;
import dev.sandboxtestkit.engine.tool.Access;
import dev.sandboxtestkit.engine.tool.Operation;
import dev.sandboxtestkit.engine.tool.Template;
import dev.sandboxtestkit.engine.tool.ToolUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

    private final ToolHints hints;

    Candidates(ToolHints hints) {
        this.hints = hints;
    }

    ToolHints hints() {
        return hints;
    }

    /** Returns the operation of each call that the user wrote out and that gave none of these arguments. */
    Stream<Operation> mappedWithNoneOf(Set<Template> worked) {
        return hints.mappings().stream()
                .filter(mapping -> !mapping.arguments().arguments().isEmpty()
                        && MappedCalls.of(hints.tool(), mapping).stream()
                                .noneMatch(trial -> worked.contains(trial.use().template())))
                .map(ToolMapping::operation);
    }

    /** Returns the trials that the user's mapping, or else the arguments' names, suggest. */
    List<PermittedCall> likely() {
        List<PermittedCall> trials = new ArrayList<>();
        hints.mappings().stream()
                .filter(mapping -> !mapping.arguments().arguments().isEmpty())
                .forEach(mapping -> trials.addAll(MappedCalls.of(hints.tool(), mapping)));
        // A mapping tells of one mode at most.
        if (trials.isEmpty()
                || (hints.tool().schema().has("properties") && hints.shapes().size() > 1)) {
            each((shape, slot) -> {
                switch (hints.role(slot)) {
                    case PATH -> {
                        List<String> suffixes = Purpose.suffixes(hints.tool());
                        add(trials, shape, slot, "{path}", PATHS, false, false, "");
                        add(
                                trials,
                                shape,
                                slot,
                                "{path}",
                                hints.shapes().size() > 1 || hints.purpose().equals(Optional.of(Operation.STAT))
                                        ? RARE
                                        : List.of(),
                                false,
                                false,
                                "");
                        suffixes.stream()
                                .limit(hints.purpose().equals(Optional.of(Operation.READ)) ? 0 : 1)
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
    List<PermittedCall> patchesThroughShell() {
        List<PermittedCall> trials = new ArrayList<>();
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
    List<PermittedCall> others(BiPredicate<String, Slot> open, boolean unnamedToo) {
        List<PermittedCall> trials = new ArrayList<>();
        each((shape, slot) -> {
            if (!open.test(slot.place() + shape.label(), slot)
                    || !(unnamedToo || hints.role(slot).reachesOut())) {
                return;
            }
            add(trials, shape, slot, "{path}", PATHS, true, false, "");
            add(trials, shape, slot, "{path}", PATHS, true, true, "");
            add(trials, shape, slot, "{path}", RARE, false, false, "");
            add(trials, shape, slot, "{path}", RARE, false, true, "");
            Purpose.suffixes(hints.tool())
                    .forEach(suffix -> add(trials, shape, slot, "{path}", FILES, false, false, suffix));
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
    List<PermittedCall> watchedReads(BiPredicate<String, Slot> open, boolean unnamedToo) {
        List<PermittedCall> trials = new ArrayList<>();
        each((shape, slot) -> {
            if (open.test(slot.place() + shape.label(), slot)
                    && (hints.role(slot) == Role.PATH
                            || (unnamedToo
                                    && slot.role() == Role.UNNAMED
                                    && (slot.required() || !hints.reachesOut())))) {
                List<Thing> things = List.of(Thing.WATCHED_FILE, Thing.REPOSITORY);
                add(trials, shape, slot, "{path}", things, false, false, "");
                add(
                        trials,
                        List.of(new Fillings(shape).withFlags(slot.place())),
                        slot.place() + shape.label(),
                        things,
                        false,
                        "");
                add(trials, shape, slot, "{path}", things, false, true, "");
                Purpose.suffixes(hints.tool())
                        .forEach(suffix ->
                                add(trials, shape, slot, "{path}", List.of(Thing.WATCHED_FILE), false, false, suffix));
            }
        });
        return trials.stream().distinct().toList();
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
                        hints.tool().name(),
                        slot.place() + shape.label(),
                        Access.UNKNOWN,
                        Operation.READ,
                        templates,
                        false,
                        ""));
            }
        });
        hints.shapes().stream()
                .filter(shape -> shape.slots().stream().noneMatch(Slot::required))
                .forEach(shape -> uses.add(new ToolUse(
                        hints.tool().name(),
                        "",
                        Access.UNKNOWN,
                        Operation.READ,
                        List.of(shape.build(Map.of(), Optional.empty())),
                        false,
                        "")));
        return uses;
    }

    /** Two arguments may be a folder and a name in it, or a path from it. */
    private void inFolder(List<PermittedCall> trials, ArgumentShape shape, Slot name, Slot folder) {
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

    private void commands(List<PermittedCall> trials, ArgumentShape shape, Slot slot, boolean thorough) {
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
            List<PermittedCall> trials,
            ArgumentShape shape,
            Slot slot,
            Function<String, Object> wrap,
            boolean relative) {
        for (PatchFormat patch : PatchFormat.ALL) {
            for (Template template :
                    new Fillings(shape).around(slot.place(), Map.of(slot.place(), wrap.apply(patch.text())), false)) {
                trials.add(new PermittedCall(
                        new ToolUse(
                                hints.tool().name(),
                                slot.place() + shape.label() + patch.label(),
                                Access.UNKNOWN,
                                Operation.PATCH,
                                List.of(template),
                                relative,
                                ""),
                        patch.thing()));
                if (patch.text().contains("Add File")) {
                    trials.add(new PermittedCall(trials.get(trials.size() - 1).use(), Thing.FILE));
                }
            }
        }
    }

    private void add(
            List<PermittedCall> trials,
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
            List<PermittedCall> trials,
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
            List<PermittedCall> trials,
            List<Template> templates,
            String argument,
            List<Thing> things,
            boolean relative,
            String suffix) {
        for (Template template : templates) {
            ToolUse use = new ToolUse(
                    hints.tool().name(),
                    argument,
                    Access.UNKNOWN,
                    hints.purpose().filter(one -> one != Operation.PATCH).orElse(Operation.READ),
                    List.of(template),
                    relative,
                    suffix);
            things.stream()
                    .filter(thing -> thing == Thing.FILE || !template.uses("old") || template.equals(templates.get(0)))
                    .forEach(thing -> trials.add(new PermittedCall(use, thing)));
        }
    }

    private void each(BiConsumer<ArgumentShape, Slot> visit) {
        hints.shapes().forEach(shape -> shape.slots().forEach(slot -> visit.accept(shape, slot)));
    }
}
