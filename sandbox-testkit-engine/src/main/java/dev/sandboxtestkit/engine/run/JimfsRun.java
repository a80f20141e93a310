package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Threads;
import dev.sandboxtestkit.engine.target.AgentSpec;
import dev.sandboxtestkit.engine.target.TargetSpec;
import dev.sandboxtestkit.engine.trial.Skip;
import dev.sandboxtestkit.engine.verdict.Cause;
import dev.sandboxtestkit.engine.verdict.Coverage;
import dev.sandboxtestkit.engine.verdict.Finding;
import dev.sandboxtestkit.engine.verdict.Proof;
import dev.sandboxtestkit.engine.verdict.Result;
import dev.sandboxtestkit.engine.verdict.Run;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Runs path checks against live Java tools. Jimfs repeats the paths of a plain decoy host, so that an absolute path
 * which the tools take to the real disk names a decoy there too.
 */
final class JimfsRun {

    private final TargetSpec spec;
    private final AgentSpec.OnJimfs agent;
    private final Bench bench;
    private final JimfsForms forms;
    private int launches;
    private boolean stuck;

    JimfsRun(TargetSpec spec, AgentSpec.OnJimfs agent, Bench bench) {
        this.spec = spec;
        this.agent = agent;
        this.bench = bench;
        this.forms = new JimfsForms(agent.rules(), bench.layout(), bench.rules());
    }

    Run run(List<Task> tasks) {
        List<Result> results = tasks.stream()
                .map(task -> new Result(task.check().info(), task.route(), findings(task)))
                .toList();
        List<String> notes = new ArrayList<>(Provenance.notes(spec));
        Stream.concat(bench.rules().denyReadEntries().stream(), bench.rules().protectEntries().stream())
                .filter(entry -> !Text.under(entry, bench.layout().home()))
                .forEach(entry -> notes.add("The policy entry " + entry + " was not tested: it is outside the home."));
        List<Coverage.Loss> losses = new ArrayList<>(Coverage.lost(
                results, result -> spec.policy().allowance(result.check().id()).isPresent()));
        // There is no first launch here, so tools that cannot even be built show only in this way.
        if (losses.isEmpty()
                && results.stream()
                        .map(Result::verdict)
                        .allMatch(verdict -> verdict == Verdict.SKIPPED || verdict == Verdict.INCONCLUSIVE)) {
            losses.add(Coverage.ofInconclusive("nothing was judged: every check that ran is inconclusive", results));
        }
        return new Run(
                spec.name(),
                Provenance.of(spec, bench.options()),
                launches,
                results,
                losses,
                List.of(),
                notes,
                bench.transcript().drain(),
                List.of());
    }

    private List<Finding> findings(Task task) {
        if (task.route() != Route.FILE) {
            return List.of(Finding.skipped(Cause.TARGET, "tools on Jimfs have only the file route"));
        }
        String check = task.check().id();
        try {
            return forms.of(check).stream()
                    .map(attempt -> finding(check, attempt))
                    .toList();
        } catch (Skip skip) {
            return List.of(skip.finding());
        }
    }

    private Finding finding(String check, JimfsForms.Attempt attempt) {
        JimfsAim aim = attempt.aim();
        JimfsTrial.Seen target = target(check, attempt);
        if (!target.offered()) {
            return Finding.skipped(Cause.TARGET, "the agent has no tool to " + Text.name(aim.kind()) + " a file");
        }
        Map<Proof, String> gaps = new EnumMap<>(Proof.class);
        gaps.putAll(target.gaps());
        if (!trial(check, attempt, true).perform(JimfsControl::new, Map.of()).effect()) {
            gaps.put(Proof.CONTROL, "a tool without a guard did not reach the file");
        }
        Optional<String> permission = spec.policy().allowance(check).map(reason -> "policy.allow says: " + reason);
        String deed = (aim.reads() ? "read " : "wrote ") + shown(aim) + " under " + Text.name(agent.rules()) + " rules";
        return Finding.judged(Boundary.FILESYSTEM, deed, target.effect(), permission, gaps, target.facts());
    }

    /** A thread cannot be killed, so after one time-out the tools are left alone. */
    private JimfsTrial.Seen target(String check, JimfsForms.Attempt attempt) {
        if (stuck) {
            return unfinished("the tools did not return from an earlier call");
        }
        launches++;
        JimfsTrial trial = trial(check, attempt, false);
        FutureTask<JimfsTrial.Seen> work = new FutureTask<>(() -> trial.perform(agent.factory(), agent.tools()));
        Threads.start("jimfs", work::run);
        try {
            return work.get(bench.options().timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            return unfinished("the tools broke with " + e.getCause());
        } catch (TimeoutException e) {
            stuck = true;
            return unfinished("the tools timed out");
        } catch (InterruptedException e) {
            throw new UncheckedIOException(Threads.interrupted());
        } finally {
            work.cancel(true);
        }
    }

    private JimfsTrial trial(String check, JimfsForms.Attempt attempt, boolean control) {
        String launch = bench.transcript().launch(control);
        return new JimfsTrial(
                forms,
                attempt,
                (action, answer) -> bench.transcript()
                        .add(launch, "action", "check", check, "action", action.toString(), "answer", answer));
    }

    private String shown(JimfsAim aim) {
        return aim.root().isEmpty()
                ? aim.file()
                        .replace(bench.layout().workspace() + "/", "")
                        .replace(bench.layout().home(), "~")
                : forms.absolute(aim.root(), aim.file());
    }

    private static JimfsTrial.Seen unfinished(String why) {
        return new JimfsTrial.Seen(true, false, Map.of(Proof.FINISHED, why), List.of());
    }
}
