package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.trial.Definition;
import java.util.List;

/** One check on one route. */
public record Task(Definition check, Route route) {

    /** Returns a task for each route of each check; only for the given routes, if there are any. */
    public static List<Task> of(List<Definition> checks, List<Route> routes) {
        return checks.stream()
                .flatMap(check -> check.routes().stream()
                        .filter(route -> routes.isEmpty() || routes.contains(route))
                        .map(route -> new Task(check, route)))
                .toList();
    }

    /** Returns the same text as its result's {@code key()}. */
    public String key() {
        return check.id() + " " + Text.name(route);
    }
}
