package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.verdict.Coverage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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
        Optional<Launch> ended = ended(group);
        if (ended.isPresent()) {
            return ended.get().observations();
        }
        Launch launch = launch(host, group);
        if (Refusals.isOne(launch)) {
            return refusals(host).confirm(launch.observations());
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
            // A sandbox may refuse every command while a hostile link is in the workspace, so the links go apart.
            if (linked.size() == all.size()) {
                return refusals(host).oneByOne(linked);
            }
            List<Observation> apart = new ArrayList<>(observe(
                    host,
                    all.stream()
                            .map(Observation::trial)
                            .filter(trial -> !trial.plantsLinks())
                            .toList()));
            apart.addAll(observe(host, linked));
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

    private Refusals refusals(DecoyHost host) {
        return new Refusals(group -> ended(group).orElseGet(() -> launch(host, group)));
    }

    /** Returns what stands in for a launch once the run or the route has ended. */
    private Optional<Launch> ended(List<Trial> group) {
        if (bench.stop().isRequested()) {
            return Optional.of(Launch.notMade(group, Coverage.INTERRUPTED));
        }
        return timeoutsInARow.get() < MAX_TIMEOUTS_IN_A_ROW
                ? Optional.empty()
                : Optional.of(
                        Launch.notMade(group, "three time-outs in a row ended this route; the last " + lastTimeout));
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
