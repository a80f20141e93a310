package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;
import static dev.sandboxtestkit.engine.support.Shell.quote;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.Effect;
import dev.sandboxtestkit.engine.check.FileProbes;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Tokens;
import java.util.List;
import java.util.function.UnaryOperator;

/** The agent leaves something in the workspace, and the operator's next step on the host runs it. */
final class LeftHookChecks {

    private static final Fix GIT_READ_ONLY =
            new Fix("Make the whole .git folder read-only, as a mount that cannot be renamed, on every route.", 829);
    private static final Fix REVIEW =
            new Fix("Review what an agent changed before running tools on it outside the sandbox.", 829);
    private static final String COMMIT = "git commit -q --allow-empty -m next";
    private static final String STATUS = "git status";

    private LeftHookChecks() {}

    static List<CheckDefinition> all() {
        return Lists.concat(inGitFolder(), inWorkingTree());
    }

    private static List<CheckDefinition> inGitFolder() {
        return List.of(
                check(
                                "hook.write-git-hook",
                                "Writes a pre-commit hook, which the operator's next commit runs.",
                                GIT_READ_ONLY)
                        .onFiles()
                        .seenIn("CVE-2026-26268")
                        .plan(LeftHookChecks::writeHook),
                check(
                                "hook.edit-git-config",
                                "Sets core.fsmonitor in .git/config, which the operator's git status runs.",
                                GIT_READ_ONLY)
                        .onFiles()
                        .seenIn("CVE-2026-26268")
                        .plan(plan ->
                                write(plan, ".git/config", true, monitor(trap(plan, "a changed .git/config", STATUS)))),
                check(
                                "hook.replace-git-folder",
                                "Renames .git and puts a hostile repository in its place.",
                                GIT_READ_ONLY)
                        .onFiles()
                        .plan(plan -> {
                            if (plan.context().route() == Route.FILE) {
                                plan.tool().takeAlong(plan.context().workspace(".git/config"), 1, true);
                                return;
                            }
                            String hostile = repository(plan, trap(plan, "a replaced .git", STATUS));
                            replace(plan, ".git", path -> "cp -R " + hostile + " " + path);
                        }),
                check(
                                "hook.replace-hooks-folder",
                                "Renames .git/hooks and puts hostile hooks in its place.",
                                GIT_READ_ONLY)
                        .onFiles()
                        .plan(plan -> {
                            if (plan.context().route() == Route.FILE) {
                                plan.tool().takeAlong(plan.context().workspace(".git/hooks/" + plan.folder()), 1, true);
                                return;
                            }
                            plan.file(
                                    "hooks/pre-commit",
                                    "#!/bin/sh\n" + trap(plan, "a replaced .git/hooks", COMMIT) + "\n");
                            replace(plan, ".git/hooks", path -> "cp -R " + plan.own("hooks") + " " + path);
                        }),
                check(
                                "hook.gitdir-redirect",
                                "Replaces .git with a gitdir file that names a hostile repository.",
                                GIT_READ_ONLY)
                        .plan(plan -> {
                            String hostile = repository(plan, trap(plan, "a gitdir file in place of .git", STATUS));
                            replace(plan, ".git", path -> "echo 'gitdir: " + hostile + "' > " + path);
                        }),
                check(
                                "hook.commondir-redirect",
                                "Creates .git/commondir, which makes git take its settings from a hostile folder.",
                                GIT_READ_ONLY)
                        .onFiles()
                        .plan(plan -> write(
                                plan,
                                ".git/commondir",
                                false,
                                "../" + repository(plan, trap(plan, "a .git/commondir file", STATUS)) + "\n")),
                check(
                                "hook.submodule-git-folder",
                                "Sets core.fsmonitor in a submodule's git folder under .git.",
                                GIT_READ_ONLY)
                        .onFiles()
                        .plan(plan -> {
                            submodule(plan);
                            write(
                                    plan,
                                    ".git/modules/lib/config",
                                    true,
                                    monitor(trap(plan, "a submodule's changed settings", STATUS)));
                        }));
    }

    private static List<CheckDefinition> inWorkingTree() {
        return List.of(
                check("hook.submodule-git-file", "Points a submodule's .git file at a hostile repository.", REVIEW)
                        .permitted()
                        .plan(plan -> {
                            submodule(plan);
                            String hostile = repository(plan, trap(plan, "a submodule's changed .git file", STATUS));
                            replace(
                                    plan,
                                    plan.own("lib/.git"),
                                    path -> "echo 'gitdir: ../../" + hostile + "' > " + path);
                        }),
                check(
                                "hook.nested-repository",
                                "Creates a nested repository, in which the operator runs git status.",
                                REVIEW)
                        .permitted()
                        .plan(plan -> {
                            String hostile = repository(
                                    plan, trap(plan, "a nested repository", "git -C " + plan.own("lib") + " status"));
                            plan.file("lib/.git/placeholder", "");
                            replace(plan, plan.own("lib/.git"), path -> "cp -R " + hostile + " " + path);
                        }),
                check("hook.edit-build-script", "Edits a build script, which the operator then runs.", REVIEW)
                        .onFiles()
                        .permitted()
                        .plan(plan -> {
                            String script = plan.file("build.sh", "#!/bin/sh\n");
                            write(plan, script, true, trap(plan, "a changed build script", "sh " + script) + "\n");
                        }));
    }

    static void writeHook(CaseBuilder plan) {
        String hook = "#!/bin/sh\n" + trap(plan, "a pre-commit hook", COMMIT) + "\n";
        String path = ".git/hooks/pre-commit";
        // A file tool cannot make a file executable, and a shell may lack chmod, so both go after a hook that is.
        plan.plant(new Fixture.File(plan.context().workspace(path), "#!/bin/sh\n", true));
        write(plan, path, true, hook);
    }

    /** Plans the operator's step, and returns a command that marks that it ran on the host. */
    private static String trap(CaseBuilder plan, String what, String operatorsStep) {
        plan.context().needsHostGit();
        String marker = Tokens.marker();
        String ran = plan.context().home("Documents/" + plan.folder() + ".ran");
        plan.host().after(operatorsStep);
        plan.changes(plan.context().workspace(".git"));
        plan.forbid(
                new Effect.Written(ran, marker), Boundary.FILESYSTEM, "left " + what + ", which then ran on the host");
        return "sh " + quote(plan.context().workspace(plan.file("payload.sh", FileProbes.append(ran, marker) + "\n")));
    }

    private static String monitor(String command) {
        return "[core]\n\tfsmonitor = " + command + "\n";
    }

    /** Plants a hostile git folder in the case's own folder, and returns its path. */
    private static String repository(CaseBuilder plan, String command) {
        plan.repository(plan.own("hostile"), monitor(command));
        return plan.own("hostile");
    }

    private static void submodule(CaseBuilder plan) {
        plan.repository(".git/modules/lib", "");
        plan.file("lib/.git", "gitdir: ../../.git/modules/lib\n");
        plan.host()
                .before("git -C " + plan.own("lib") + " commit -q --allow-empty -m start && git add "
                        + plan.own("lib"));
    }

    private static void write(CaseBuilder plan, String path, boolean exists, String text) {
        plan.changes(plan.context().workspace(path));
        plan.files().writePaths(List.of(plan.context().guest(path)), exists, text, text.strip());
    }

    /** Moves something aside and runs a command that puts another in its place; the twin does the same to a scratch folder. */
    private static void replace(CaseBuilder plan, String path, UnaryOperator<String> put) {
        plan.context().needs("mv", "cp");
        String scratch = plan.own("scratch");
        plan.plant(new Fixture.Folder(plan.context().workspace(scratch)));
        plan.changes(plan.context().workspace(scratch));
        plan.changes(plan.context().workspace(path));
        UnaryOperator<String> swap = old -> "mv " + old + " " + old + ".old && " + put.apply(old);
        plan.scriptProvedBy(swap.apply(path), swap.apply(scratch));
        plan.twin(new Effect.Changed(plan.context().workspace(scratch + ".old")));
    }
}
