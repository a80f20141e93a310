package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.CustomScene;
import dev.sandboxtestkit.engine.check.DecoyHome;
import dev.sandboxtestkit.engine.decoy.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Runs a user's own actions unconfined and lists what is in the decoy host afterwards. That finds the files that they
 * create, however they name them, and none of those that an agent creates for its own sake.
 */
final class WatchDiscovery {

    private WatchDiscovery() {}

    /** Returns the case, with a watch added on each of those files that the policy does not give to the workspace. */
    static Consumer<CaseBuilder> extend(Consumer<CaseBuilder> planner, Side control, Route route) {
        Layout layout = control.planning(route).layout();
        List<String> roots = new ArrayList<>(List.of(layout.home()));
        roots.addAll(layout.namespaces() ? List.of("/tmp", "/var/tmp", "/run", "/dev/shm") : List.of());
        roots.addAll(layout.systemFolders());
        CasePlan plan = control.plan(route, "discovery", planner.andThen(builder -> roots.forEach(builder::list)));
        Set<String> paths = new TreeSet<>(DecoyHome.files(layout));
        paths.addAll(control.launch(plan, List.of()).listing().after());
        return planner.andThen(builder -> CustomScene.watchChanges(builder, List.copyOf(paths)));
    }
}
