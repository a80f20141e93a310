package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.support.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What makes a run's decoy host look like somebody's machine. A wrapper that shares something only if it exists is tested only
 * when it does, so every launch of the target has these.
 *
 * @param variables the launch environment's share of it: tokens, and the addresses of decoys
 * @param leftAbsent the agent's settings and their folders, which checks need to find missing
 * @param real the real paths that the decoy host shows, apart from the system folders
 * @param realDevices the devices of the real machine's mounts
 * @param declared the decoys that a provisioned sandbox was told to mount
 * @param randomWord what the names that are new in each run have in them
 */
public record LivedInHost(
        List<HostItem> items,
        Map<String, String> variables,
        List<String> leftAbsent,
        List<String> real,
        Set<String> realDevices,
        List<Survey.Alias> declared,
        String randomWord) {
    public static final LivedInHost NONE =
            new LivedInHost(List.of(), Map.of(), List.of(), List.of(), Set.of(), List.of(), "");

    public List<Fixture> fixtures() {
        return items.stream()
                .filter(item -> item.kind() != HostItem.Kind.VARIABLE
                        && leftAbsent.stream().noneMatch(path -> Text.under(item.name(), path)))
                .map(HostItem::fixture)
                .toList();
    }

    /** Returns the paths, each after the folders above it, and the names of the variables. */
    public List<String> names() {
        return Stream.concat(items.stream().map(HostItem::name), variables.keySet().stream())
                .distinct()
                .toList();
    }

    /** Returns the host with only some of its names. What lies in a folder goes with it. */
    public LivedInHost only(Predicate<String> kept) {
        List<String> dropped = names().stream().filter(kept.negate()).toList();
        Map<String, String> remaining = new TreeMap<>(variables);
        dropped.forEach(remaining::remove);
        return new LivedInHost(
                items.stream()
                        .filter(item -> dropped.stream().noneMatch(name -> Text.under(item.name(), name)))
                        .toList(),
                remaining,
                leftAbsent,
                real,
                realDevices,
                declared,
                randomWord);
    }

    /** Returns a name in a form that is the same in every run. */
    public String withoutRandomWord(String name) {
        return randomWord.isEmpty() ? name : name.replace(randomWord, "{random}");
    }

    public List<String> folders() {
        return items.stream()
                .filter(item -> item.kind() == HostItem.Kind.FOLDER)
                .map(HostItem::name)
                .toList();
    }
}
