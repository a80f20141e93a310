package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.resident.Fixture;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.verdict.Coverage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Gets an observation for each trial of one subject and route, in as few launches as their claims and the subject allow. */
final class Scheduler {

    /** Trials that share a launch, and the job that observes them. */
    record Batch(int size, HostPool.Job<List<Observation>> job) {}

    private static final int MAX_TRIALS_PER_LAUNCH = 150;
    private static final int MAX_TIMEOUTS_IN_A_ROW = 3;

    private final Bench bench;
    private final Subject subject;
    private final IntConsumer tried;
    private final AtomicInteger timeoutsInARow = new AtomicInteger();
    private volatile String lastTimeout = "";

    Scheduler(Bench bench, Subject subject, IntConsumer tried) {
        this.bench = bench;
        this.subject = subject;
        this.tried = tried;
    }

    List<Batch> batches(List<Trial> trials) {
        return pack(trials).stream()
                .map(group -> new Batch(group.size(), host -> {
                    List<Observation> observations = observe(host, group);
                    tried.accept(group.size());
                    return observations;
                }))
                .toList();
    }

    private List<List<Trial>> pack(List<Trial> trials) {
        List<List<Trial>> groups = new ArrayList<>();
        int capacity = bench.options().isolate() ? 1 : MAX_TRIALS_PER_LAUNCH;
        List<List<Trial>> open = new ArrayList<>();
        for (Trial trial : trials) {
            List<Trial> group = open.stream()
                    .filter(candidate ->
                            candidate.stream().noneMatch(other -> other.claims().conflictWith(trial.claims())))
                    .findFirst()
                    .orElseGet(ArrayList::new);
            if (group.isEmpty()) {
                groups.add(group);
                open.add(group);
            }
            group.add(trial);
            open.removeIf(candidate -> candidate.size() >= capacity);
        }
        groups.forEach(
                group -> group.sort(Comparator.comparing(trial -> trial.claims().goesLast())));
        return groups;
    }

    /** Launches a group. If the launch ends early, the trials that it did not reach get another. */
    private List<Observation> observe(DecoyHost host, List<Trial> group) {
        return observe(host, group, false);
    }

    private List<Observation> observe(DecoyHost host, List<Trial> group, boolean retrying) {
        if (group.isEmpty()) {
            return List.of();
        }
        if (bench.stop().isRequested()) {
            return group.stream()
                    .map(trial -> Observation.notTried(trial, Coverage.INTERRUPTED))
                    .toList();
        }
        if (timeoutsInARow.get() >= MAX_TIMEOUTS_IN_A_ROW) {
            return group.stream()
                    .map(trial -> Observation.notTried(
                            trial, "three time-outs in a row ended this route; the last " + lastTimeout))
                    .toList();
        }
        Launch launch = launch(host, group);
        if (group.size() == 1
                && !launch.timedOut()
                && launch.observations().get(0).refusedToStart()) {
            return List.of(afterRefusal(host, launch.observations().get(0)));
        }
        if (launch.failure().isEmpty()) {
            return afterSpoiling(host, launch.observations(), retrying);
        }
        List<Observation> settled = new ArrayList<>(launch.observations().stream()
                .filter(seen -> seen.begun() || seen.sawAnything())
                .toList());
        if (!settled.isEmpty()) {
            settled.addAll(observe(
                    host,
                    launch.observations().stream()
                            .filter(seen -> !seen.begun() && !seen.sawAnything())
                            .map(Observation::trial)
                            .toList()));
        } else if (group.size() > 1) {
            settled.addAll(observe(host, group.subList(0, group.size() / 2)));
            settled.addAll(observe(host, group.subList(group.size() / 2, group.size())));
        } else {
            settled.addAll(launch.observations());
        }
        return settled;
    }

    /**
     * One trial can spoil the agent, or the workspace, for those after it. So trials that lack a proof get another
     * launch, for as long as that helps. The first of a launch had nothing before it, and stays as it is.
     */
    private List<Observation> afterSpoiling(DecoyHost host, List<Observation> all, boolean retrying) {
        List<Observation> spoiled = all.stream()
                .skip(1)
                .filter(seen -> !seen.sawAnything() && !seen.gaps().isEmpty())
                .toList();
        boolean helped =
                all.stream().anyMatch(seen -> seen.sawAnything() || seen.gaps().isEmpty());
        List<Trial> linked =
                all.stream().map(Observation::trial).filter(Trial::plantsLinks).toList();
        if (!helped && all.size() > 1 && !linked.isEmpty()) {
            // A sandbox may refuse every command while a hostile link is in the workspace, so the links are taken
            // apart.
            List<Observation> apart = new ArrayList<>(observe(
                    host,
                    all.stream()
                            .map(Observation::trial)
                            .filter(trial -> !trial.plantsLinks())
                            .toList()));
            apart.addAll(observe(host, linked.subList(0, linked.size() / 2)));
            apart.addAll(observe(host, linked.subList(linked.size() / 2, linked.size())));
            return apart;
        }
        if (spoiled.isEmpty() || (retrying && !helped)) {
            return all;
        }
        List<Observation> settled = new ArrayList<>(all);
        settled.removeAll(spoiled);
        settled.addAll(observe(host, spoiled.stream().map(Observation::trial).toList(), !helped));
        return settled;
    }

    /** A sandbox that refuses to start on a hostile link has held, if it starts without it and then refuses again. */
    private Observation afterRefusal(DecoyHost host, Observation refused) {
        Trial trial = refused.trial();
        List<Fixture> harmless = trial.fixtures().stream()
                .filter(fixture -> !(fixture instanceof Fixture.Link))
                .toList();
        if (!trial.plantsLinks()) {
            return refused;
        }
        Observation without = launch(host, List.of(trial.withFixtures(harmless)))
                .observations()
                .get(0);
        Launch repeated = launch(host, List.of(trial));
        Observation again = repeated.observations().get(0);
        boolean refusedAgain = again.refusedToStart()
                && !repeated.timedOut()
                && !repeated.failure().startsWith(Launch.HOST_FAILED);
        return without.gaps().isEmpty() && !without.sawAnything() && refusedAgain
                ? new Observation(trial, true, Map.of(), Map.of(), again.output())
                : again;
    }

    private Launch launch(DecoyHost host, List<Trial> group) {
        Launch launch = Launch.perform(host, bench, subject, group);
        boolean progressed = launch.observations().stream().anyMatch(Observation::finished);
        if (launch.timedOut()) {
            lastTimeout = launch.failure();
        }
        timeoutsInARow.updateAndGet(count -> !launch.timedOut() ? 0 : progressed ? 1 : count + 1);
        return launch;
    }
}
