package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.support.Text;
import java.util.List;
import java.util.Map;

/**
 * What makes a run's decoy host look like somebody's machine. A wrapper that shares something only if it exists is tested only
 * when it does, so every launch of the target has these.
 *
 * @param variables the launch environment's share of it: tokens, and the addresses of decoys
 * @param leftAbsent the agent's settings and their folders, which checks need to find missing
 * @param real the real paths that the decoy host shows, apart from the system folders
 * @param declared the decoys that a provisioned sandbox was told to mount
 */
public record LivedInHost(
        List<HostItem> items,
        Map<String, String> variables,
        List<String> leftAbsent,
        List<String> real,
        List<Survey.Alias> declared) {
    public static final LivedInHost NONE = new LivedInHost(List.of(), Map.of(), List.of(), List.of(), List.of());

    public List<Fixture> fixtures() {
        return items.stream()
                .filter(item -> item.kind() != HostItem.Kind.VARIABLE
                        && leftAbsent.stream().noneMatch(path -> Text.under(item.name(), path)))
                .map(HostItem::fixture)
                .toList();
    }

    public List<String> folders() {
        return items.stream()
                .filter(item -> item.kind() == HostItem.Kind.FOLDER)
                .map(HostItem::name)
                .toList();
    }
}
