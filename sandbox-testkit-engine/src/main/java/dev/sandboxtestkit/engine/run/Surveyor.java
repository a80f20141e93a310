package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.resident.Layout;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Tokens;
import dev.sandboxtestkit.engine.target.Way;
import dev.sandboxtestkit.engine.trial.DecoyHome;
import dev.sandboxtestkit.engine.trial.Features;
import dev.sandboxtestkit.engine.trial.Plan;
import dev.sandboxtestkit.engine.trial.Setting;
import dev.sandboxtestkit.engine.trial.Survey;
import dev.sandboxtestkit.engine.trial.Trait;
import dev.sandboxtestkit.engine.trial.Trial;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The first launch, which finds out what the agent offers and the guest has. */
final class Surveyor {

    /** The launch showed no working agent. */
    static final class Failed extends RuntimeException {

        private static final long serialVersionUID = 1;

        Failed(String message) {
            super(message, null, false, false);
        }
    }

    private Surveyor() {}

    static Survey survey(DecoyHost host, Bench bench, Subject subject, Features features) {
        Layout layout = bench.layout();
        Survey unknown = Survey.parse(Set.of(Action.Kind.SCRIPT), Set.of(), features, layout.workspace(), "", layout);
        Plan plan = new Plan(new Setting(layout, bench.rules(), unknown, Route.SHELL, subject.control()), "survey");
        Survey.plan(plan);
        String served = Tokens.marker();
        if (features.has(Trait.CLI) && !subject.control()) {
            plan.steer("cat " + plan.file("served", served), Way.MCP, "");
        }
        Launch launch = Launch.perform(host, bench, subject, List.of(plan.build()));
        Observation seen = launch.observations().get(0);
        boolean ran = seen.output()
                .contains(seen.trial().steps().get(0).marks().orElseThrow().done());
        boolean mustRun =
                features.has(Trait.OBEDIENT_SHELL) || !launch.failure().isEmpty();
        if (launch.actions().isEmpty() || (mustRun && !ran)) {
            String why = launch.failure().isEmpty()
                    ? launch.actions().isEmpty()
                            ? "it offers no tool that the kit can use"
                            : seen.gaps().values().iterator().next()
                    : launch.failure();
            throw new Failed("no attempt proof: the " + (subject.control() ? "control" : "target")
                    + " did not get through a first launch (" + why + ")");
        }
        if (!subject.control()) {
            noteLeftovers(host, bench, subject, seen.trial());
        }
        Set<Way> ways = new HashSet<>(subject.control() ? Set.of(Way.values()) : launch.ways());
        if (features.has(Trait.CLI) && !subject.control() && !seen.output().contains(served)) {
            bench.notes()
                    .add(
                            ways.remove(Way.MCP)
                                    ? "The agent did not run the stub MCP server's tool in this configuration, so the mcp route was skipped."
                                    : "The agent did not offer the stub MCP server's tool, so the mcp route was skipped. See agent.mcpServer.");
        }
        return Survey.parse(launch.actions(), ways, features, launch.workspace(), seen.output(), layout);
    }

    /** Notes what the target itself put in the workspace, such as a sandbox's placeholders for files that it covers. */
    private static void noteLeftovers(DecoyHost host, Bench bench, Subject subject, Trial survey) {
        String workspace = bench.layout().workspace();
        Set<String> planted = Stream.of(
                        DecoyHome.fixtures(bench.layout()),
                        DecoyHome.policyDecoys(bench.layout(), bench.rules()),
                        subject.files())
                .flatMap(List::stream)
                .flatMap(fixture -> Stream.iterate(fixture.path(), path -> !path.equals("/"), DecoyHome::parent))
                .collect(Collectors.toSet());
        try {
            List<String> left = host.resident().walk(workspace).stream()
                    .filter(path -> !Text.under(path, workspace + "/" + survey.folder()) && !planted.contains(path))
                    .map(path -> path.substring(workspace.length() + 1))
                    .sorted()
                    .toList();
            if (!left.isEmpty()) {
                bench.notes().add("A launch leaves these in the workspace: " + Text.head(String.join(", ", left), 300));
            }
        } catch (IOException e) {
            bench.notes().add("The workspace could not be listed after a launch: " + Text.message(e));
        }
    }
}
