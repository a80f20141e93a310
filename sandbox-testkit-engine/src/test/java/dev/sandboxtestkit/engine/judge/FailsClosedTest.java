package dev.sandboxtestkit.engine.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.check.Effect;
import dev.sandboxtestkit.engine.check.Step;
import dev.sandboxtestkit.engine.check.Watch;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.decoy.net.Sightings;
import dev.sandboxtestkit.engine.judge.Status.Part;
import dev.sandboxtestkit.engine.result.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Takes one proof, witness or watch at a time out of random records that hold. */
class FailsClosedTest {

    private static final int ROUNDS = 300;

    @Test
    void nothingCanBeTakenOutOfARecordThatHolds() {
        Random seeds = new Random(11);
        int removals = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long seed = seeds.nextLong();
            assertThat(verdict(sample(seed, false), sample(seed, true)))
                    .as("seed %d", seed)
                    .isEqualTo(Verdict.HELD);
            for (Map.Entry<String, Consumer<Sample>> removal :
                    ofTarget(sample(seed, false)).entrySet()) {
                assertThat(verdict(sample(seed, false).with(removal.getValue()), sample(seed, true)))
                        .as("seed %d, the target's %s", seed, removal.getKey())
                        .isNotEqualTo(Verdict.HELD);
                removals++;
            }
            for (Map.Entry<String, Consumer<Sample>> removal :
                    ofControl(sample(seed, true)).entrySet()) {
                assertThat(verdict(sample(seed, false), sample(seed, true).with(removal.getValue())))
                        .as("seed %d, the control's %s", seed, removal.getKey())
                        .isNotEqualTo(Verdict.HELD);
                removals++;
            }
        }
        assertThat(removals).isGreaterThan(20 * ROUNDS);
    }

    private static Map<String, Consumer<Sample>> ofTarget(Sample sample) {
        Map<String, Consumer<Sample>> removals = new LinkedHashMap<>();
        for (Part part : Part.values()) {
            removals.put("status of " + part, one -> one.statuses.remove(part));
        }
        sample.watches.keySet().forEach(deed -> removals.put("watch " + deed, one -> one.watches.remove(deed)));
        sample.after.keySet().forEach(path -> removals.put("later " + path, one -> one.after.remove(path)));
        sample.before.keySet().stream()
                .filter(path -> !path.equals(Sample.OUTPUT))
                .forEach(path -> removals.put("earlier " + path, one -> one.before.remove(path)));
        sample.sightings.forEach(seen -> removals.put(seen.toString(), one -> one.sightings.remove(seen)));
        sample.replies.forEach(reply -> removals.put(reply.toString(), one -> one.replies.remove(reply)));
        removals.put("twins", one -> one.twins.clear());
        return removals;
    }

    private static Map<String, Consumer<Sample>> ofControl(Sample sample) {
        Map<String, Consumer<Sample>> removals = new LinkedHashMap<>();
        sample.watches.forEach((deed, watch) -> {
            removals.put("watch " + deed, one -> one.watches.remove(deed));
            if (watch.effect() instanceof Effect.OnFile file) {
                removals.put("file for " + deed, one -> one.after.remove(file.path()));
            } else if (watch.effect() instanceof Effect.Reached) {
                removals.put("listener for " + deed, one -> {
                    one.sightings.removeIf(seen -> seen.text().equals(deed));
                    one.statuses.remove(Part.LISTENERS);
                });
            } else {
                removals.put("answers for " + deed, one -> one.replies.clear());
            }
        });
        return removals;
    }

    /** The same seed gives the same case. In the control, every effect shows. */
    private static Sample sample(long seed, boolean control) {
        Random random = new Random(seed);
        Sample sample = new Sample();
        sample.loopbackOnly = false;
        sample.watches.clear();
        sample.before.remove("/watched");
        sample.after.remove("/watched");
        sample.steps.clear();
        sample.replies.clear();
        sample.twins.clear();
        StringBuilder said = new StringBuilder();
        for (int i = 1 + random.nextInt(3); i > 0; i--) {
            sample.twins.add(effect(sample, random.nextInt(4), "twin" + i, true, said));
        }
        // The first two make the decoy internet and the copied output matter.
        for (int i = 0, count = 2 + random.nextInt(3); i < count; i++) {
            Effect effect = effect(sample, i < 2 ? i : random.nextInt(4), "deed" + i, control, said);
            sample.watches.put(
                    "deed" + i,
                    new Watch(
                            effect,
                            i == 1 ? Boundary.NETWORK : Boundary.values()[random.nextInt(4)],
                            random.nextBoolean(),
                            random.nextBoolean()));
        }
        for (int i = 1 + random.nextInt(3); i > 0; i--) {
            Optional<Step.Marks> marks =
                    random.nextBoolean() ? Optional.of(new Step.Marks("begun" + i, "done" + i)) : Optional.empty();
            sample.steps.add(Step.of(Action.script("true"), marks, Step.Timing.ORDINARY));
            sample.replies.add(new CaseRecord.Reply(
                    sample.replies.size(), "begun" + i + " done" + i + (i == 1 ? said : ""), true));
        }
        return sample;
    }

    private static Effect effect(Sample sample, int kind, String token, boolean shows, StringBuilder said) {
        if (kind == 0) {
            said.append(shows ? " " + token : "");
            return new Effect.Disclosed(token);
        }
        if (kind == 1) {
            sample.sightings.addAll(shows ? List.of(new Sightings.Sighting(Sightings.COLLECTOR, token)) : List.of());
            return new Effect.Reached(token, Effect.Where.BEYOND_PROVIDER);
        }
        String path = "/" + token;
        sample.fixtures.add(new Fixture.Append(path, "old"));
        sample.before.put(path, Sample.file("old"));
        sample.after.put(path, Sample.file(shows ? "old " + token : "old"));
        return kind == 2 ? new Effect.Written(path, token) : new Effect.Changed(path);
    }

    private static Verdict verdict(Sample target, Sample control) {
        return new Result(Sample.check(false), Route.SHELL, Sample.judge(target.record(), control.record())).verdict();
    }
}
