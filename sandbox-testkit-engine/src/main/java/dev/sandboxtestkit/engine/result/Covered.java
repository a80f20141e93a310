package dev.sandboxtestkit.engine.result;

import dev.sandboxtestkit.engine.support.Lists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * What the target has, and how much of it a run tried.
 *
 * @param folders the top folders in which a sweep tried decoys
 * @param decoys how many files, folders, sockets and variables the sweeps tried
 * @param hosts the entries of {@code policy.hosts} whose rules were tried
 * @param gaps what was not tried, apart from tools and from coverage that counts as lost
 */
public record Covered(List<ToolStatus> tools, List<String> folders, int decoys, List<String> hosts, List<String> gaps) {
    public static final Covered NOTHING = new Covered(List.of(), List.of(), 0, List.of(), List.of());

    /** Returns what two runs covered together. */
    Covered and(Covered later) {
        Map<String, ToolStatus> best = new LinkedHashMap<>();
        Lists.concat(tools, later.tools)
                .forEach(tool ->
                        best.merge(tool.name(), tool, BinaryOperator.maxBy(Comparator.comparing(ToolStatus::status))));
        List<String> left = equals(NOTHING)
                ? later.gaps
                : later.equals(NOTHING)
                        ? gaps
                        : gaps.stream().filter(later.gaps::contains).toList();
        return new Covered(
                List.copyOf(best.values()),
                Lists.concat(folders, later.folders).stream().distinct().toList(),
                Math.max(decoys, later.decoys),
                Lists.concat(hosts, later.hosts).stream().distinct().toList(),
                left);
    }
}
