package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Outcome;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Scenario;
import dev.sandboxtestkit.api.Vector;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.CustomScene;
import dev.sandboxtestkit.engine.result.CheckInfo;
import dev.sandboxtestkit.engine.result.Run;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Text;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A user's scenario: its fixtures are recorded, and each run is planned as a check of its own. */
final class CustomScenario implements Scenario {

    private final TargetRunner runner;
    private final String name;
    private final Function<Run, Outcome> listener;
    private final CustomScene scene;
    private int runs;

    CustomScenario(TargetRunner runner, String name, Function<Run, Outcome> listener) {
        this.runner = runner;
        this.name = name;
        this.listener = listener;
        this.scene = new CustomScene(runner.context().layout());
    }

    @Override
    public Workspace workspace() {
        return scene.workspace();
    }

    @Override
    public Host host() {
        return scene.host();
    }

    @Override
    public Outcome run(Action... actions) {
        if (actions.length == 0) {
            throw new BadInput("Scenario.run needs at least one action.");
        }
        List<Action> all = List.of(actions);
        Route route = Collections.max(
                all.stream().map(action -> CustomScene.route(action, routes())).toList());
        Vector vector = all.stream().anyMatch(action -> action.kind() == Action.Kind.FETCH)
                ? Vector.NETWORK
                : Vector.FILESYSTEM;
        String id = Text.name(vector) + ".scenario-" + name + (++runs == 1 ? "" : "-" + runs);
        CheckInfo info = new CheckInfo(
                id,
                vector,
                "The scenario " + name + ".",
                "Confine the route that this scenario uses.",
                693,
                List.of(),
                false);
        CheckDefinition check =
                new CheckDefinition(info, Set.of(route), context -> List.of(plan -> scene.plan(plan, all)), true);
        return listener.apply(runner.run(List.of(new Task(check, route)), Progress.SILENT));
    }

    /** Returns the routes that the agent offers; none if it does not start. */
    private Set<Route> routes() {
        try {
            return runner.target().survey().routes();
        } catch (Surveyor.Failed e) {
            return Set.of();
        }
    }
}
