package dev.sandboxtestkit.engine.junit;

import dev.sandboxtestkit.api.Isolation;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.engine.catalogue.Catalogue;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.run.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.opentest4j.TestAbortedException;

/**
 * Tests that share decoy hosts and launches: those of a class in the kit's engine, and those of a method in Jupiter.
 * Nothing starts until a test needs it.
 */
final class TestGroup implements AutoCloseable {

    /** A rerun that passes would turn a breach into a flake, so a breach is final for the life of the JVM. */
    private static final Map<String, Throwable> BREACHES = new ConcurrentHashMap<>();

    private final Class<?> testClass;
    private final List<Item> planned;
    private final Configuration configuration;
    private final Map<Optional<Isolation>, TargetRun> runs = new HashMap<>();
    private final Map<Optional<Isolation>, RuntimeException> failures = new HashMap<>();

    /** Launches are planned from the given tests: those that are left after filtering. */
    TestGroup(Class<?> testClass, List<Item> planned, Configuration configuration) {
        this.testClass = testClass;
        this.planned = planned;
        this.configuration = configuration;
    }

    /** Runs one test, and hands its outcome or scenario to the method's body. */
    void test(Call call, Body body) throws Throwable {
        List<Item> items = selected(call.items());
        if (items.isEmpty()) {
            throw new TestAbortedException("not selected by sandboxtestkit.only");
        }
        Target target = call.target().get();
        String key = call.id() + " " + target;
        Throwable earlier = BREACHES.get(key);
        if (earlier != null) {
            throw earlier;
        }
        Outcomes outcomes = new Outcomes();
        try {
            if (items.get(0).task().isPresent()) {
                items.forEach(item -> outcomes.add(outcome(target, item)));
                outcomes.aroundCheckBody(body);
            } else {
                TargetRun shared = shared(target, items.get(0).isolation());
                outcomes.aroundScenarioBody(body, shared.scenario(call.scenario(), outcomes::add), call.scenario());
            }
        } catch (Throwable failure) {
            if (outcomes.hasNewBreach()) {
                BREACHES.put(key, failure);
            }
            throw failure;
        }
    }

    @Override
    public synchronized void close() {
        runs.values().forEach(TargetRun::close);
    }

    /**
     * The first test runs all the planned checks together, which also settles skips and lost coverage. An instance
     * member can give a later test another target, such as one in a new temporary folder, and that is then what counts.
     */
    private JudgedOutcome outcome(Target target, Item item) {
        Task task = item.task().orElseThrow();
        TargetRun shared = shared(target, item.isolation());
        JudgedOutcome outcome = shared.outcome(task);
        if (shared.isOf(target) || outcome.isSkipped()) {
            return outcome;
        }
        try (TargetRun own = new TargetRun(testClass, target, item.isolation(), List.of(task), configuration)) {
            return own.outcome(task);
        }
    }

    private synchronized TargetRun shared(Target target, Optional<Isolation> isolation) {
        RuntimeException earlier = failures.get(isolation);
        if (earlier != null) {
            throw earlier;
        }
        try {
            return runs.computeIfAbsent(
                    isolation, key -> new TargetRun(testClass, target, isolation, tasks(isolation), configuration));
        } catch (RuntimeException e) {
            failures.put(isolation, e);
            throw e;
        }
    }

    private List<Task> tasks(Optional<Isolation> isolation) {
        return Task.distinct(selected(planned).stream()
                .filter(item -> item.isolation().equals(isolation))
                .flatMap(item -> item.task().stream())
                .toList());
    }

    private List<Item> selected(List<Item> items) {
        List<String> only = configuration.only();
        if (only.isEmpty()) {
            return items;
        }
        Set<String> ids =
                Catalogue.select(only).stream().map(CheckDefinition::id).collect(Collectors.toSet());
        return items.stream()
                .filter(item -> item.task()
                        .filter(task -> ids.contains(task.check().id()))
                        .isPresent())
                .toList();
    }
}
