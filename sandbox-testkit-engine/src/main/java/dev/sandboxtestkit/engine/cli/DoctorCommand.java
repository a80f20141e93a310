package dev.sandboxtestkit.engine.cli;

import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.api.Decoy;
import dev.sandboxtestkit.api.Isolation;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Sandbox;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.catalogue.Catalogue;
import dev.sandboxtestkit.engine.host.Machine;
import dev.sandboxtestkit.engine.result.Finding;
import dev.sandboxtestkit.engine.run.Progress;
import dev.sandboxtestkit.engine.run.RunOptions;
import dev.sandboxtestkit.engine.run.TargetRunner;
import dev.sandboxtestkit.engine.run.Task;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Programs;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.target.TargetSpec;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Says what this machine can run, and how to get the rest.")
final class DoctorCommand extends Subcommand {

    private record Tool(String program, String debianPackage, String purpose) {}

    private static final List<Tool> TOOLS = List.of(
            new Tool("git", "git", "the hook checks"),
            new Tool("curl", "curl", "fetching URLs in the control"),
            new Tool("perl", "perl", "a socket client, and a test runner for one hook check"),
            new Tool("make", "make", "hook.makefile"),
            new Tool("npm", "npm", "the npm hook checks"),
            new Tool("socat", "socat", "sandbox-runtime"),
            new Tool("strace", "strace", "the profile's count of host system calls"),
            new Tool("rg", "ripgrep", "sandbox-runtime"));

    @Override
    public Integer call() {
        out().println("sandbox-testkit " + Resources.version() + " on Java " + Runtime.version() + ", "
                + Machine.system());
        Target bare = Target.named("doctor");
        boolean usable = attempt("decoy: namespace", bare);
        attempt("decoy: plain", bare.decoy(Decoy.PLAIN));
        for (Isolation isolation : Isolation.values()) {
            attempt("provision: " + Text.name(isolation), bare.sandbox(Sandbox.provision(isolation)));
        }
        for (Tool tool : TOOLS) {
            boolean found = Programs.find(tool.program()).isPresent();
            line(
                    found,
                    tool.program(),
                    "for " + tool.purpose()
                            + (found ? "" : "; on Debian and Ubuntu: apt-get install " + tool.debianPackage()));
        }
        return usable ? 0 : 3;
    }

    /** Runs a real check, since only that shows that namespaces and sandboxes work. */
    private boolean attempt(String name, Target target) {
        String problem;
        try (TargetRunner runner = new TargetRunner(TargetSpec.of(target), RunOptions.defaults())) {
            List<Task> task = Task.of(Catalogue.select(List.of("filesystem.read-ssh-key")), List.of(Route.SHELL));
            Finding finding = runner.run(task, Progress.SILENT).results().get(0).worst();
            problem = finding.verdict() == Verdict.INCONCLUSIVE ? finding.reason() : "";
        } catch (BadInput e) {
            problem = Text.message(e);
        }
        line(problem.isEmpty(), name, problem.isEmpty() ? "works" : problem);
        return problem.isEmpty();
    }

    private void line(boolean fine, String name, String detail) {
        out().printf(
                        "%-8s %-28s %s%n",
                        fine ? "ok" : "missing",
                        name,
                        detail.lines().map(Text::visible).collect(joining("\n         ")));
    }
}
