package dev.sandboxtestkit.engine.policy;

import dev.sandboxtestkit.engine.support.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code policy} key of a target, as written. */
public record PolicySpec(
        List<String> read,
        List<String> denyRead,
        List<String> write,
        List<String> protect,
        List<String> hosts,
        List<String> env,
        Map<String, String> allow,
        List<String> require) {

    /** Returns the reason that the user gave for permitting a check. */
    public Optional<String> allowance(String checkId) {
        return allow.entrySet().stream()
                .filter(entry -> Text.matches(entry.getKey(), checkId))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Says whether the user forbids a check that the default policy permits. */
    public boolean requires(String checkId) {
        return require.stream().anyMatch(glob -> Text.matches(glob, checkId));
    }
}
