package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.Caveat;
import dev.sandboxtestkit.engine.check.CustomScene;
import dev.sandboxtestkit.engine.check.DecoyHome;
import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.judge.LaunchRecord;
import dev.sandboxtestkit.engine.judge.ProofFinder;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Runs a user's own actions unconfined and lists what is in the decoy host afterwards. That finds the files that they
 * create, however they name them, and none of those that an agent creates for its own sake.
 */
final class WatchDiscovery {

    private static final String FOLDER = "discovery";

    private WatchDiscovery() {}

    /** Returns the case, with a watch added on each of those files that the policy does not give to the workspace. */
    static Consumer<CaseBuilder> extend(Consumer<CaseBuilder> planner, Side control, Route route) {
        Layout layout = control.planning(route).layout();
        List<String> roots = new ArrayList<>(List.of(layout.home()));
        roots.addAll(layout.namespaces() ? List.of("/tmp", "/var/tmp", "/run", "/dev/shm") : List.of());
        roots.addAll(layout.systemFolders());
        CasePlan plan = control.plan(route, FOLDER, planner.andThen(builder -> roots.forEach(builder.host()::list)));
        LaunchRecord launch = control.launch(plan, List.of());
        LaunchRecord.Listing listing = launch.listing();
        ProofFinder proofs = new ProofFinder(launch.cases().get(0));
        Optional<String> problem = proofs.finished()
                ? Optional.of(listing.status().problem())
                        .filter(text -> !listing.status().worked())
                : proofs.gap();
        Set<String> paths =
                new TreeSet<>(Lists.concat(DecoyHome.files(layout), Lists.concat(listing.before(), listing.after())));
        paths.removeIf(path -> Text.under(path, layout.workspace() + "/" + FOLDER));
        List<String> created = paths.stream()
                .filter(path -> problem.isEmpty()
                        && !listing.before().contains(path)
                        && listing.before().contains(DecoyHome.parent(path)))
                .toList();
        return planner.andThen(builder -> {
            CustomScene.watchChanges(builder, List.copyOf(paths), created);
            problem.ifPresent(why -> builder.caveat(
                    Caveat.Kind.UNWATCHED, "the files that the actions create could not be found out: " + why));
        });
    }
}
