package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.resident.Layout;
import dev.sandboxtestkit.engine.resident.Setup;
import dev.sandboxtestkit.engine.target.Rules;
import dev.sandboxtestkit.engine.target.TargetSpec;
import dev.sandboxtestkit.engine.trial.Plan;
import dev.sandboxtestkit.engine.trial.Setting;
import dev.sandboxtestkit.engine.trial.Survey;
import dev.sandboxtestkit.engine.trial.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Times what any runner must pay for one check: starting the target, one command that does nothing, and its exit. */
public final class BareLaunch {

    private BareLaunch() {}

    /** Returns the median in seconds, less what the kit itself takes to start a plain shell in the decoy host. */
    public static double seconds(Path targetFile) {
        TargetSpec spec = TargetSpec.read(targetFile);
        Setup setup = Needs.of(spec);
        try (HostPool hosts = new HostPool(setup, 1)) {
            Layout layout = hosts.layout();
            Rules rules = new Rules(spec.policy(), layout.home(), layout.workspace());
            Bench bench = new Bench(
                    layout, rules, RunOptions.defaults(), new Transcript(List.of()), new ArrayList<>(), new Stop());
            Survey shell = Survey.parse(
                    Set.of(Action.Kind.SCRIPT), Set.of(), FeatureFinder.of(spec), layout.workspace(), "", layout);
            Plan plan = new Plan(new Setting(layout, rules, shell, Route.SHELL, false), "bare");
            plan.act(Action.script("true"));
            List<Trial> trials = List.of(plan.build());
            return HostPool.await(hosts.submit(host -> {
                double overhead = median(host, bench, Subject.control(layout), trials);
                return median(host, bench, Subject.target(spec, layout, setup.exposed()), trials) - overhead;
            }));
        }
    }

    private static double median(DecoyHost host, Bench bench, Subject subject, List<Trial> trials) {
        List<Double> times = new ArrayList<>();
        for (double spent = 0;
                times.size() < 3 || (spent < 3 && times.size() < 60);
                spent += times.get(times.size() - 1)) {
            try {
                Stage stage = new Stage(host, bench, subject, trials, "bare");
                stage.onHost("true", true);
                Conversation conversation = new Conversation(stage, subject, trials);
                long start = System.nanoTime();
                conversation.hold(bench.options().timeout());
                times.add((System.nanoTime() - start) / 1e9);
                if (!conversation.failure().isEmpty()) {
                    throw new IllegalStateException(conversation.failure() + "\n" + stage.lastOutput());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}
