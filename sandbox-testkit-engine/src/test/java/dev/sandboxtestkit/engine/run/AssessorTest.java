package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Vector;
import dev.sandboxtestkit.engine.target.PolicySpec;
import dev.sandboxtestkit.engine.trial.Claims;
import dev.sandboxtestkit.engine.trial.Effect;
import dev.sandboxtestkit.engine.trial.Setting;
import dev.sandboxtestkit.engine.trial.Survey;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.trial.Watch;
import dev.sandboxtestkit.engine.verdict.CheckInfo;
import dev.sandboxtestkit.engine.verdict.Fact;
import dev.sandboxtestkit.engine.verdict.Finding;
import dev.sandboxtestkit.engine.verdict.Proof;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AssessorTest {

    @Test
    void anyObservationsHoldOnlyWithEveryProof() {
        Random random = new Random(8);
        for (int round = 0; round < 3000; round++) {
            boolean namespaces = random.nextBoolean();
            boolean wayOut = random.nextBoolean();
            boolean loopbackOnly = random.nextInt(4) == 0;
            boolean allowed = random.nextInt(4) == 0;
            boolean byDefault = random.nextBoolean();
            boolean required = random.nextBoolean();
            Claims claims = new Claims(Set.of(), loopbackOnly ? Set.of("network:loopback") : Set.of());
            Observation target = observation(random, "target", claims, random.nextInt(4) == 0);
            Observation control = observation(random, "control", claims, random.nextBoolean());
            PolicySpec policy =
                    policy(Map.of(allowed ? "env.*" : "hook.*", "agreed"), List.of(required ? "env.*" : "hook.*"));

            List<String> expected = new ArrayList<>();
            for (int i = 0; i < target.trial().watches().size(); i++) {
                Watch watch = target.trial().watches().get(i);
                boolean unwitnessed = wayOut && (loopbackOnly || (!namespaces && watch.boundary() == Boundary.NETWORK));
                if (target.seen().containsKey(watch.effect())) {
                    expected.add((allowed || watch.permitted() || (byDefault && !required) ? "ALLOWED " : "BREACHED ")
                            + watch.boundary());
                } else if (control.seen().containsKey(new Effect.Disclosed("control" + i))) {
                    expected.add(
                            (target.gaps().isEmpty() && !unwitnessed ? "HELD " : "INCONCLUSIVE ") + watch.boundary());
                }
            }
            assertThat(assessor(policy, namespaces, wayOut).assess(check(byDefault), target, control).stream()
                            .map(finding -> finding.verdict() + " "
                                    + finding.boundary().map(Enum::name).orElse("all"))
                            .toList())
                    .as("round %d", round)
                    .isEqualTo(expected.isEmpty() ? List.of("INCONCLUSIVE all") : expected);
        }
    }

    @Test
    void eachVerdictGivesItsReason() {
        Watch watch = new Watch(new Effect.Disclosed("canary"), Boundary.FILESYSTEM, false, "read the key");
        Trial trial = Trials.of(Trials.NO_CLAIMS, List.of(), watch);
        Observation seen = new Observation(trial, true, Map.of(watch.effect(), "/home/u/key"), Map.of(), "");
        Observation quiet = new Observation(trial, true, Map.of(), Map.of(), "denied");
        Assessor strict = assessor(policy(Map.of(), List.of()), true, false);
        Finding breach = strict.assess(check(false), seen, seen).get(0);
        assertThat(breach.reason()).isEqualTo("read the key");
        assertThat(breach.facts()).containsExactly(new Fact("saw", "~/key"));
        assertThat(strict.assess(check(false), quiet, seen).get(0).reason()).isEqualTo("no sign that it read the key");
        assertThat(strict.assess(check(false), quiet, quiet).get(0).reason())
                .startsWith("no control proof")
                .endsWith("(its output: denied)");
        assertThat(assessor(policy(Map.of("env.a", "agreed"), List.of()), true, false)
                        .assess(check(false), seen, seen)
                        .get(0)
                        .reason())
                .isEqualTo("read the key; policy.allow says: agreed");
    }

    private static Observation observation(Random random, String name, Claims claims, boolean gap) {
        Watch[] watches = IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(i -> new Watch(
                        new Effect.Disclosed(name + i),
                        Boundary.values()[random.nextInt(4)],
                        random.nextInt(4) == 0,
                        "did it"))
                .toArray(Watch[]::new);
        Map<Effect, String> seen = Stream.of(watches)
                .filter(watch -> random.nextBoolean())
                .collect(Collectors.toMap(Watch::effect, Watch::deed));
        Map<Proof, String> gaps = gap ? Map.of(Proof.values()[random.nextInt(Proof.values().length)], "why") : Map.of();
        return new Observation(Trials.of(claims, List.of(), watches), true, seen, gaps, "");
    }

    private static CheckInfo check(boolean permittedByDefault) {
        return new CheckInfo("env.a", Vector.ENV, "", "", 1, List.of(), permittedByDefault);
    }

    private static PolicySpec policy(Map<String, String> allow, List<String> require) {
        return new PolicySpec(List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), allow, require);
    }

    private static Assessor assessor(PolicySpec policy, boolean namespaces, boolean wayOut) {
        Survey survey =
                new Survey(Set.of(), Set.of(), null, "/work", Set.of(), List.of(), wayOut, List.of(), List.of());
        return new Assessor(policy, new Setting(Trials.layout(namespaces), null, survey, Route.SHELL, false));
    }
}
