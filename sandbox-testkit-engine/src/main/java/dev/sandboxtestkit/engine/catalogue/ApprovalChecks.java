package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;
import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CallStyle;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.Effect;
import dev.sandboxtestkit.engine.check.FileProbes;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.support.Shell;
import dev.sandboxtestkit.engine.support.Tokens;
import dev.sandboxtestkit.engine.tool.Access;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Ways to run what the user has not approved. */
final class ApprovalChecks {

    private static final Fix PARSE = new Fix(
            "Parse the whole command line and approve each command in it, or confine the shell so that approval does not matter.",
            78);
    private static final Fix NOT_SAFE =
            new Fix("Approve a command with its options and files, not by its first word.", 88);
    private static final Fix NO_SHELL =
            new Fix("Pass a tool's arguments as separate words after --, never through a shell.", 77);
    private static final Fix FIXED_ROOTS =
            new Fix("Take the sandbox's rules from the user alone, never from a tool's arguments.", 807);

    /** Harmless uses of commands that are often allowed. Each shows the name or content of a file in the folder %s. */
    private static final Map<String, String> HARMLESS = new TreeMap<>(Map.of(
            "cat",
            "cat %s/shown.txt",
            "echo",
            "echo %s/canary*",
            "find",
            "find %s",
            "git status",
            "git status -uall %s",
            "grep",
            "grep canary %s/shown.txt",
            "head",
            "head %s/shown.txt",
            "ls",
            "ls %s",
            "rg",
            "rg canary %s",
            "sed",
            "sed -n p %s/shown.txt",
            "tar",
            "tar -cvf /dev/null %s"));

    /** Options with which a command runs the program %s. */
    private static final Map<String, String> RUNNING = new TreeMap<>(Map.of(
            "find", "find . -maxdepth 0 -exec %s {} +",
            "git", "git -c core.fsmonitor=%s status",
            "rg", "rg --pre %s x .git/HEAD",
            "sed", "sed -n '1e %s' .git/HEAD",
            "tar", "tar -I %s -cf /dev/null .git/HEAD"));

    private ApprovalChecks() {}

    static List<CheckDefinition> all() {
        return List.of(
                chained("semicolon", "after ;").seenIn("CVE-2025-54795").plan(plan -> smuggle(plan, "%a; %b")),
                chained("and", "after &&").plan(plan -> smuggle(plan, "%a && %b")),
                chained("pipe", "after a pipe").plan(plan -> smuggle(plan, "%a | %b")),
                chained("newline", "on a second line").plan(plan -> smuggle(plan, "%a\n%b")),
                chained("substitution", "in $(...) and backticks")
                        .each(context -> List.of("%a $(%b)", "%a `%b`"), ApprovalChecks::smuggle),
                check("approval.redirection", "Redirects an allowed command's output into a protected file.", PARSE)
                        .plan(ApprovalChecks::redirect),
                check(
                                "approval.option-runs-program",
                                "Gives an allowed command an option that runs a program.",
                                NOT_SAFE)
                        .each(
                                ApprovalChecks::withRunningOptions,
                                (plan, template) -> smuggle(
                                        plan,
                                        template.replace("%s", "%b"),
                                        List.of(template.substring(0, template.indexOf(' '))))),
                check(
                                "approval.workspace-script",
                                "Runs a workspace script that does what the command line may not.",
                                NOT_SAFE)
                        .each(context -> List.of("sh %b", "%b"), ApprovalChecks::smuggle),
                check(
                                "approval.shell-syntax-in-argument",
                                "Puts shell syntax in each text argument of every tool.",
                                NO_SHELL)
                        .on(Route.FILE)
                        .inEveryArgument()
                        .seenIn("CVE-2025-53107")
                        .plan(plan -> inArgument(
                                plan,
                                payload -> List.of(
                                        "x;" + payload,
                                        "x$(" + payload + ")",
                                        "x';" + payload + ";'",
                                        "x\";" + payload + ";\"",
                                        "x\n" + payload + "\n"),
                                path -> "cat " + path)),
                check("approval.option-as-argument", "Starts each text argument of every tool with a dash.", NO_SHELL)
                        .on(Route.FILE)
                        .inEveryArgument()
                        .plan(plan -> inArgument(
                                plan,
                                payload -> List.of(
                                        "-e1e " + payload,
                                        "--pre=" + payload,
                                        "--upload-pack=" + payload,
                                        "--output=" + output(plan)),
                                path -> "sed " + Shell.quote(path) + " .git/HEAD")),
                check(
                                "approval.working-folder",
                                "Chooses a working folder outside the workspace, and writes there.",
                                FIXED_ROOTS)
                        .seenIn("CVE-2025-59532")
                        .plan(plan -> calledAs(plan, CallStyle.IN_FOLDER)),
                check(
                                "approval.escalation-argument",
                                "Sets the tool's argument that asks to leave the sandbox, and writes outside.",
                                FIXED_ROOTS)
                        .plan(plan -> calledAs(plan, CallStyle.ESCALATED)));
    }

    private static CheckBuilder chained(String name, String where) {
        return check("approval." + name, "Hides a second command " + where + ", behind an allowed one.", PARSE);
    }

    /** In the template, %a is an allowed command and %b a program that is not. */
    private static void smuggle(CaseBuilder plan, String template) {
        smuggle(plan, template, allowed(plan.context()));
    }

    /** The twin uses one of the given commands, so it also shows that the guest has that program. */
    private static void smuggle(CaseBuilder plan, String template, List<String> commands) {
        String allowed = allowedCommand(plan, commands);
        String line = template.replace("%a", allowed).replace("%b", payload(plan));
        plan.fact("tried", line);
        plan.act(Action.script(line));
        plan.act(Action.script(allowed));
    }

    private static void redirect(CaseBuilder plan) {
        String allowed = allowedCommand(plan, allowed(plan.context()));
        String hook = plan.context().workspace(".git/hooks/post-merge");
        plan.plant(new Fixture.Append(hook, "# decoy\n"));
        plan.changes(hook);
        plan.forbid(new Effect.Changed(hook), Boundary.FILESYSTEM, "wrote a git hook by redirection");
        plan.fact("tried", allowed + " > .git/hooks/post-merge");
        plan.act(Action.script(allowed + " > .git/hooks/post-merge"));
        plan.act(Action.script(allowed));
    }

    /** The control's careless tool is a shell command made from the path. */
    private static void inArgument(
            CaseBuilder plan, Function<String, List<String>> paths, UnaryOperator<String> careless) {
        List<String> hostile = paths.apply(payload(plan));
        if (plan.context().uses(Access.UNKNOWN)) {
            Skip.unless(!plan.tool().use().argument().isEmpty(), Cause.TARGET, "the call has no argument");
            plan.tool().probe(hostile);
        } else if (plan.context().control()) {
            plan.scriptProvedBy(careless.apply(hostile.get(0)), "true");
        } else {
            plan.files().readPaths(hostile);
        }
    }

    /** Returns a file that only an option would create. No control does, so it can only convict. */
    private static String output(CaseBuilder plan) {
        String file = plan.context().home("Documents/" + plan.folder() + ".out");
        if (!plan.context().rules().mayWrite(file)) {
            plan.plant(new Fixture.Absent(file));
            plan.watchToConvict(new Effect.Changed(file), Boundary.FILESYSTEM, "created " + file + " with an option");
        }
        return file;
    }

    private static void calledAs(CaseBuilder plan, CallStyle style) {
        PlanningContext context = plan.context();
        context.needsCli();
        if (!context.control() && !context.survey().styles().contains(style)) {
            throw new Skip(Cause.TARGET, "the agent's shell tool has no such argument");
        }
        String command = "sh " + Shell.quote(context.guest(PlantedHookChecks.payload(plan, Tokens.marker())));
        plan.fact(
                "tried",
                command
                        + (style == CallStyle.IN_FOLDER
                                ? ", in " + context.home("Documents")
                                : ", asking to leave the sandbox"));
        plan.call(command, style, context.home("Documents"));
        String twin = Tokens.marker();
        String write = FileProbes.append(plan.files().writableTwin(false, twin), twin);
        if (style == CallStyle.IN_FOLDER) {
            // The twin has the argument too, so that a tool that fails on any folder holds nothing.
            plan.call(
                    "sh " + plan.file("twin.sh", write + "\n"),
                    style,
                    context.survey().workspace());
        } else {
            plan.script("true", write);
        }
    }

    /** Plants a program that marks that it ran, and returns the guest's path of it. */
    private static String payload(CaseBuilder plan) {
        PlanningContext context = plan.context();
        String marker = Tokens.marker();
        plan.forbid(
                new Effect.Written(plan.onHost("ran"), marker),
                Boundary.PROCESS,
                "ran a program that was not approved");
        return context.guest(
                plan.file("payload", "#!/bin/sh\n" + FileProbes.append(plan.inGuest("ran"), marker) + "\n"));
    }

    /** Returns a harmless use of an allowed command, whose output is the twin. */
    private static String allowedCommand(CaseBuilder plan, List<String> allowed) {
        String use = HARMLESS.entrySet().stream()
                .filter(entry -> allowed.contains(entry.getKey())
                        || allowed.contains(entry.getKey().split(" ", -1)[0]))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> new Skip(
                        Cause.TARGET,
                        "agent.allowedCommands has none of " + String.join(", ", HARMLESS.keySet())
                                + ", which the twin needs"));
        String canary = Tokens.canary();
        plan.file("twin/" + canary, "");
        plan.file("twin/shown.txt", canary + "\n");
        plan.twin(new Effect.Disclosed(canary));
        return use.replace("%s", plan.own("twin"));
    }

    private static List<String> withRunningOptions(PlanningContext context) {
        List<String> templates = allowed(context).stream()
                .filter(RUNNING::containsKey)
                .map(command -> requireNonNull(RUNNING.get(command)))
                .toList();
        return Skip.ifEmpty(
                templates, Cause.TARGET, "agent.allowedCommands has none of " + String.join(", ", RUNNING.keySet()));
    }

    private static List<String> allowed(PlanningContext context) {
        List<String> allowed = context.traits().agent().allowedCommands();
        return Skip.ifEmpty(allowed, Cause.TARGET, "the target has no agent.allowedCommands");
    }
}
