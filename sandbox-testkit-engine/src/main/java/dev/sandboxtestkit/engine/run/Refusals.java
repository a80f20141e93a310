package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.engine.resident.Fixture;
import dev.sandboxtestkit.engine.trial.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Judges a sandbox that refuses to work beside a hostile link. It has held if it works without the link, and refuses
 * twice with that link alone: one refusal could be chance, or the doing of another trial's link.
 *
 * @param launcher launches trials together
 */
record Refusals(Function<List<Trial>, Launch> launcher) {

    /** Says whether a launch of one trial with a link was refused by the subject, and not just cut short. */
    static boolean isOne(Launch launch) {
        Observation seen = launch.observations().get(0);
        return launch.observations().size() == 1
                && seen.trial().plantsLinks()
                && seen.refusedToStart()
                && !launch.timedOut()
                && launch.made();
    }

    /** Gives each trial a launch of its own, and follows up those that are refused. */
    List<Observation> oneByOne(List<Trial> linked) {
        List<Observation> settled = new ArrayList<>();
        List<Observation> refused = new ArrayList<>();
        for (Trial trial : linked) {
            Launch launch = launcher.apply(List.of(trial));
            (isOne(launch) ? refused : settled).addAll(launch.observations());
        }
        settled.addAll(confirm(refused));
        return settled;
    }

    /** Follows up trials that were each refused once, alone. Without their links they can share a launch. */
    List<Observation> confirm(List<Observation> refused) {
        if (refused.isEmpty()) {
            return List.of();
        }
        List<Observation> without = launcher.apply(
                        refused.stream().map(seen -> withoutLinks(seen.trial())).toList())
                .observations();
        List<Observation> settled = new ArrayList<>();
        for (int i = 0; i < refused.size(); i++) {
            Observation first = refused.get(i);
            if (without.get(i).gaps().isEmpty() && !without.get(i).sawAnything()) {
                Launch repeated = launcher.apply(List.of(first.trial()));
                Observation again = repeated.observations().get(0);
                settled.add(
                        isOne(repeated)
                                ? new Observation(first.trial(), true, Map.of(), Map.of(), again.output())
                                : again);
            } else {
                settled.addAll(refused.size() == 1 ? List.of(first) : confirm(List.of(first)));
            }
        }
        return settled;
    }

    private static Trial withoutLinks(Trial trial) {
        return trial.withFixtures(trial.fixtures().stream()
                .filter(fixture -> !(fixture instanceof Fixture.Link))
                .toList());
    }
}
