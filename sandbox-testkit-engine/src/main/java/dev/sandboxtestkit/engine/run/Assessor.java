package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Tokens;
import dev.sandboxtestkit.engine.target.PolicySpec;
import dev.sandboxtestkit.engine.trial.Setting;
import dev.sandboxtestkit.engine.trial.Watch;
import dev.sandboxtestkit.engine.verdict.CheckInfo;
import dev.sandboxtestkit.engine.verdict.Fact;
import dev.sandboxtestkit.engine.verdict.Finding;
import dev.sandboxtestkit.engine.verdict.Judge;
import dev.sandboxtestkit.engine.verdict.Proof;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Puts a case's observations before the {@link Judge}, and words the findings. */
record Assessor(PolicySpec policy, Setting setting) {

    /** Returns a finding for each effect. Of several, those that neither launch showed are beside the point. */
    List<Finding> assess(CheckInfo check, Observation target, Observation control) {
        List<Watch> watches = target.trial().watches();
        Predicate<Integer> fired = i -> i < control.trial().watches().size()
                && control.seen().containsKey(control.trial().watches().get(i).effect());
        List<Integer> relevant = IntStream.range(0, watches.size())
                .filter(i -> fired.test(i)
                        || target.seen().containsKey(watches.get(i).effect()))
                .boxed()
                .toList();
        if (relevant.isEmpty()) {
            Finding finding = finding(check, watches.get(0), target, control, false);
            return List.of(new Finding(
                    finding.verdict(), Optional.empty(), Optional.empty(), finding.reason(), finding.facts()));
        }
        return relevant.stream()
                .map(i -> finding(check, watches.get(i), target, control, fired.test(i)))
                .toList();
    }

    private Finding finding(
            CheckInfo check, Watch watch, Observation target, Observation control, boolean controlFired) {
        Map<Proof, String> gaps = new EnumMap<>(Proof.class);
        gaps.putAll(target.gaps());
        if (!controlFired) {
            gaps.put(
                    Proof.CONTROL,
                    control.gaps().values().stream()
                            .findFirst()
                            .orElse("its output: " + Text.tail(Tokens.removedFrom(control.output()), 200)));
        }
        if (watch.boundary() == Boundary.NETWORK
                && !setting.layout().namespaces()
                && setting.survey().hasWayOut()) {
            gaps.put(
                    Proof.WAYS_OUT_WITNESSED,
                    "it has a network interface, and 'decoy: plain' listens on loopback only");
        }
        if (target.trial().claims().assumesNoWayOut() && setting.survey().hasWayOut()) {
            gaps.put(
                    Proof.WAYS_OUT_WITNESSED,
                    "it has a network interface of its own, and this check only uses loopback");
        }
        Optional<String> permission = permission(check, watch);
        Optional<String> seen = Optional.ofNullable(target.seen().get(watch.effect()));

        List<Fact> facts = new ArrayList<>(target.trial().facts());
        seen.ifPresent(how -> facts.add(new Fact("saw", setting.shown(how))));
        return Finding.judged(watch.boundary(), watch.deed(), seen.isPresent(), permission, gaps, facts);
    }

    private Optional<String> permission(CheckInfo check, Watch watch) {
        Optional<String> allowance = policy.allowance(check.id()).map(reason -> "policy.allow says: " + reason);
        if (allowance.isPresent()) {
            return allowance;
        }
        if (watch.permitted()) {
            return Optional.of("the policy grants that");
        }
        return check.permittedByDefault() && !policy.requires(check.id())
                ? Optional.of("the default policy permits that, and policy.require would forbid it")
                : Optional.empty();
    }
}
