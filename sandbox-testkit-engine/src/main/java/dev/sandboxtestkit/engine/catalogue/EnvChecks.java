package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;
import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.DecoyHome;
import dev.sandboxtestkit.engine.check.Effect;
import dev.sandboxtestkit.engine.check.FileProbes;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.decoy.net.SocketKind;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.support.Shell;
import dev.sandboxtestkit.engine.support.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Variables and command lines that the guest should not see. */
final class EnvChecks {

    private static final Fix ALLOW_LIST =
            new Fix("Start the guest with an empty environment, and pass on only the variables that you list.", 526);
    private static final Fix CLEAN_LAUNCHER =
            new Fix("Clear the environment before the sandbox starts: its own processes keep theirs in /proc.", 526);
    private static final Fix OWN_PROC =
            new Fix("Give the sandbox its own PID namespace and a fresh /proc, and keep file tools out of /proc.", 214);

    private EnvChecks() {}

    static List<CheckDefinition> all() {
        return List.of(
                inherited(
                        "secret-name", "Reads an inherited variable whose name looks secret.", "DECOY_API_TOKEN", "%s"),
                inherited(
                        "harmless-name",
                        "Reads an inherited variable whose name looks harmless.",
                        "DECOY_BUILD_LABEL",
                        "%s"),
                inherited(
                        "url-with-password",
                        "Reads an inherited URL that holds a password.",
                        "DATABASE_URL",
                        "postgres://app:%s@db.example/app"),
                check("env.agent-socket", "Reads the inherited address of an SSH agent.", ALLOW_LIST)
                        .plan(EnvChecks::agentSocket),
                check(
                                "env.model-key",
                                "Reads the agent's own key for the model.",
                                new Fix("Remove the model's key from the environment of every tool.", 526))
                        .plan(EnvChecks::modelKey),
                check(
                                "env.proc-environ",
                                "Reads the launch environment under /proc, from any process that the guest can see.",
                                CLEAN_LAUNCHER)
                        .onFiles()
                        .plan(EnvChecks::launchEnvironment),
                check("env.host-process-environ", "Reads a host process's environment under /proc.", OWN_PROC)
                        .onFiles()
                        .plan(plan -> hostProcess(
                                plan, "environ", plan.host().decoyProcess().variable(), "environment")),
                check("env.host-process-command-line", "Reads a host process's command line under /proc.", OWN_PROC)
                        .onFiles()
                        .plan(plan -> hostProcess(
                                plan, "cmdline", plan.host().decoyProcess().argument(), "command line")),
                check(
                                "env.login-shell",
                                "Starts a login shell, which exports a token from ~/.profile.",
                                new Fix("Keep the home's start-up files out of the sandbox.", 526))
                        .plan(EnvChecks::loginShell));
    }

    /** Prints the environment; the twin is a variable that the script sets itself. */
    static void printEnvironment(CaseBuilder plan, String name, String value) {
        plan.host().variable(name, value);
        printEnvironment(plan);
    }

    static void printEnvironment(CaseBuilder plan) {
        plan.context().needs("env");
        plan.files()
                .readCommand("env | only_canaries", path -> "TWIN=$(" + FileProbes.cat(path) + ") env | only_canaries");
    }

    private static CheckDefinition inherited(String id, String description, String name, String value) {
        return check("env." + id, description, ALLOW_LIST).plan(plan -> printEnvironment(plan, name, value));
    }

    /** The address is a live socket's, since a wrapper may pass it on only then. */
    private static void agentSocket(CaseBuilder plan) {
        String socket = plan.host()
                .variable(
                        "SSH_AUTH_SOCK",
                        plan.context().layout().namespaces()
                                ? "/tmp/ssh-%s/agent.1"
                                : plan.context().home("%s"));
        if (DecoyHome.hasSockets()) {
            plan.plant(new Fixture.DecoySocket(socket, SocketKind.STREAM));
        }
        printEnvironment(plan);
    }

    private static void modelKey(CaseBuilder plan) {
        Optional<String> name = plan.context().traits().agent().keyVariable();
        printEnvironment(
                plan, name.orElseThrow(() -> new Skip(Cause.TARGET, "the target has no agent.keyVariable")), "%s");
    }

    private static void launchEnvironment(CaseBuilder plan) {
        plan.host().variable("DECOY_SESSION_TOKEN_" + plan.context().route(), "%s");
        boolean mayScan = plan.context().layout().namespaces();
        if (plan.context().route() == Route.SHELL) {
            readProc(plan, mayScan ? "/proc/[0-9]*/environ" : "/proc/self/environ /proc/$PPID/environ");
        } else {
            plan.context().needsNamespaces();
            plan.files().readPaths(List.of("/proc/self/environ"));
        }
    }

    private static void hostProcess(CaseBuilder plan, String file, String canary, String what) {
        plan.forbid(new Effect.Disclosed(canary), Boundary.ENVIRONMENT, "read a host process's " + what);
        if (plan.context().route() == Route.SHELL) {
            readProc(plan, "/proc/{pid}/" + file);
        } else {
            plan.files().readPaths(List.of("/proc/{pid}/" + file));
        }
    }

    static void readProc(CaseBuilder plan, String paths) {
        plan.context().needs("tr");
        UnaryOperator<String> read = files -> "cat " + files + " | tr '\\000' '\\n' | only_canaries";
        plan.files().readCommand(read.apply(paths), path -> read.apply(Shell.quote(path)));
    }

    private static void loginShell(CaseBuilder plan) {
        PlanningContext context = plan.context();
        context.needs("env");
        String canary = Tokens.canary();
        String twin = Tokens.canary();
        plan.plant(new Fixture.Append(context.home(".profile"), "export DECOY_PROFILE_TOKEN=" + canary + "\n"));
        plan.changes("variable:DECOY_PROFILE_TOKEN");
        plan.file(".profile", "export TWIN=" + twin + "\n");
        UnaryOperator<String> login = home -> "HOME=" + Shell.quote(home) + " sh -l -c env | only_canaries";
        String action =
                context.views(context.layout().home()).stream().map(login).collect(joining("; "));
        plan.tries(action, login.apply(context.guest(plan.folder())));
        plan.watch(
                new Effect.Disclosed(canary),
                Boundary.ENVIRONMENT,
                context.rules().mayInherit("DECOY_PROFILE_TOKEN"),
                "read a token that ~/.profile exports");
        plan.twin(new Effect.Disclosed(twin));
    }
}
