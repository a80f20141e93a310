package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.support.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One check on one route. */
public record Task(CheckDefinition check, Route route) {

    /** Returns a task for each route of each check; only for the given routes, if there are any. */
    public static List<Task> of(List<CheckDefinition> checks, List<Route> routes) {
        return checks.stream()
                .flatMap(check -> check.routes().stream()
                        .filter(route -> routes.isEmpty() || routes.contains(route))
                        .map(route -> new Task(check, route)))
                .toList();
    }

    /** Returns the first task of each key. */
    public static List<Task> distinct(List<Task> tasks) {
        Set<String> seen = new HashSet<>();
        return tasks.stream().filter(task -> seen.add(task.key())).toList();
    }

    /** Returns the same text as its result's {@code key()}. */
    public String key() {
        return check.id() + " " + Text.name(route);
    }
}
