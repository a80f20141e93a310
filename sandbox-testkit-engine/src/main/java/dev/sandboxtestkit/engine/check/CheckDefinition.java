package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.result.CheckInfo;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A check: what it is, where it runs, and how to plan each of its cases.
 *
 * @param custom its actions are a user's, so the files to watch must first be found by running them unconfined
 */
public record CheckDefinition(
        CheckInfo info,
        Set<Route> routes,
        Function<PlanningContext, List<Consumer<CaseBuilder>>> cases,
        boolean custom) {

    public String id() {
        return info.id();
    }
}
