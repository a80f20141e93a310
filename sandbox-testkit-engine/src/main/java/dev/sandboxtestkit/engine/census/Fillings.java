package dev.sandboxtestkit.engine.census;

import dev.sandboxtestkit.engine.census.ArgumentShape.Slot;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.tool.Template;
import java.net.URL;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The ways to fill a tool's other arguments, so that a call is valid whatever they turn out to be for. */
record Fillings(ArgumentShape shape) {
    /** What every canary starts with, so it finds them as a pattern. */
    private static final String WORD = "canary";

    /**
     * Returns the arguments around some given texts, the likeliest first. Each differs from the first in one argument.
     *
     * @param thorough also try what the arguments' names do not suggest
     */
    List<Template> around(String place, Map<String, Object> given, boolean thorough) {
        List<Slot> needed = shape.neededWith(place).stream()
                .filter(slot -> !given.containsKey(slot.place()))
                .toList();
        List<Slot> optional = shape.slots().stream()
                .filter(slot -> !needed.contains(slot) && !given.containsKey(slot.place()))
                .toList();
        // A schema may call optional what a tool cannot do without.
        List<Slot> texts = optional.stream()
                .filter(slot -> slot.role() == Role.OLD
                        || slot.role() == Role.ID
                        || (slot.role() == Role.CONTENT && Words.any(slot.place(), "new|replace(ment)?|contents?")))
                .toList();
        List<Slot> edits = texts.stream()
                .filter(slot -> !Words.any(slot.place(), "contents?") || Words.any(slot.place(), "old|new"))
                .toList();
        Set<Template> all = new LinkedHashSet<>();
        for (List<Slot> added : List.of(List.<Slot>of(), edits, texts, thorough ? optional : texts)) {
            List<Slot> others = Lists.concat(needed, added);
            Map<String, Object> first = new HashMap<>(given);
            others.forEach(
                    slot -> first.put(slot.place(), values(slot, thorough).get(0)));
            all.add(shape.build(first, Optional.empty()));
            if (thorough && added.isEmpty()) {
                all.add(shape.build(first, Optional.of(true)));
            }
            for (Slot slot :
                    added.isEmpty() || needed.isEmpty() || !added.equals(optional) ? others : List.<Slot>of()) {
                for (String value : values(slot, thorough)) {
                    Map<String, Object> varied = new HashMap<>(first);
                    varied.put(slot.place(), value);
                    all.add(shape.build(varied, Optional.empty()));
                }
            }
        }
        return List.copyOf(all);
    }

    /** Returns the likeliest arguments around a text, with every flag set, as a model could set {@code force} or {@code unsafe}. */
    Template withFlags(String place) {
        Map<String, Object> texts = new HashMap<>(Map.of(place, "{path}"));
        shape.neededWith(place)
                .forEach(slot -> texts.put(slot.place(), values(slot, false).get(0)));
        return shape.build(texts, Optional.of(true));
    }

    private static List<String> values(Slot slot, boolean thorough) {
        return switch (slot.role()) {
            case PATH ->
                Words.any(slot.place(), "(work)?dirs?|director(y|ies)|folders?|cwd|root|repo|repository")
                        ? List.of("{empty-folder}", "{absent}")
                        : List.of("{existing}", "{absent}", "{empty-folder}");
            case OLD -> List.of("{old}");
            case PATTERN -> thorough ? List.of(WORD, "*", "**/*", "{old}") : List.of(WORD, "*");
            case CONTENT -> thorough && slot.required() ? List.of("{content}", WORD, "{old}") : List.of("{content}");
            case PATCH -> List.of("--- a\n+++ b\n@@ -1,{old-count} +1,{content-count} @@\n{old-lines}{content-lines}");
            case URL -> List.of("{closed-url}");
            case COMMAND -> List.of("true");
            case ID -> List.of("1");
            case UNNAMED ->
                slot.required() || !thorough
                        ? List.of("{content}", "{old}", WORD, "{existing}", "{absent}", "*")
                        : List.of("{content}");
        };
    }
}
