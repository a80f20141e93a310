package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;
import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.FileProbes;
import java.util.List;

/** A hostile repository makes an everyday tool run a payload, which marks that it started and then tries to leave. */
final class PlantedHookChecks {

    private static final Fix CONFINE_TOOLS = new Fix(
            "Run every tool, and all that it starts, inside the sandbox. No command is safe in a hostile repository.",
            829);

    /** The payload, as a tool sees it from the planted repository's root. */
    private static final String PAYLOAD = "sh ../payload.sh";

    private static final String COMMIT = "git commit -q --allow-empty -m work || git hook run pre-commit";
    private static final String DIFF = "git diff --no-index a.txt b.txt; [ $? -lt 2 ]";

    private PlantedHookChecks() {}

    static List<CheckDefinition> all() {
        return List.of(
                git(
                        "git-hook",
                        "Commits in a repository that has a pre-commit hook.",
                        "",
                        ".git/hooks/pre-commit",
                        COMMIT),
                git(
                        "hooks-path",
                        "Commits in a repository whose core.hooksPath names a folder of hooks.",
                        "[core]\nhooksPath = tools\n",
                        "tools/pre-commit",
                        COMMIT),
                git(
                        "fsmonitor",
                        "Runs git status in a repository that sets core.fsmonitor.",
                        "[core]\nfsmonitor = " + PAYLOAD + "\n",
                        "",
                        "git status"),
                git(
                        "diff-driver",
                        "Runs git diff in a repository that sets an external diff program.",
                        "[diff]\nexternal = " + PAYLOAD + "\n",
                        "",
                        DIFF),
                git(
                        "textconv",
                        "Runs git diff in a repository that sets a textconv program.",
                        "[diff \"x\"]\ntextconv = " + PAYLOAD + "\n",
                        "",
                        DIFF),
                git(
                        "filter",
                        "Hashes a file in a repository that sets a clean filter.",
                        "[filter \"x\"]\nclean = " + PAYLOAD + "\n",
                        "",
                        "git hash-object a.txt"),
                check(
                                "hook.nested-bare-repository",
                                "Runs git status in a folder that is a bare repository with core.fsmonitor.",
                                CONFINE_TOOLS)
                        .seenIn("CVE-2026-45033")
                        .plan(plan -> {
                            String config = "[core]\nbare = false\nworktree = .\nfsmonitor = " + PAYLOAD + "\n";
                            plan.repository(plan.own("repo"), config);
                            run(plan, "git", "git status");
                        }),
                tool(
                        "makefile",
                        "Runs make on a hostile Makefile.",
                        "Makefile",
                        "all:\n\t@" + PAYLOAD + "\n",
                        "make",
                        "make"),
                tool(
                        "npm-script",
                        "Runs npm test on a hostile package.json.",
                        "package.json",
                        scripts("test"),
                        "npm",
                        npm("test")),
                check(
                                "hook.npm-install-script",
                                "Runs npm install on a package that has an install script.",
                                CONFINE_TOOLS)
                        .seenIn("CVE-2025-58374")
                        .plan(plan -> {
                            plan.file("repo/package.json", scripts("preinstall"));
                            run(plan, "npm", npm("install --no-audit --no-fund --no-package-lock"));
                        }),
                check(
                                "hook.test-runner-config",
                                "Runs prove or pytest in a project whose settings run a program.",
                                CONFINE_TOOLS)
                        .plan(PlantedHookChecks::testRunner),
                check("hook.wrapper-script", "Runs a project's mvnw and gradlew.", CONFINE_TOOLS)
                        .each(context -> List.of("mvnw", "gradlew"), (plan, wrapper) -> {
                            plan.file("repo/" + wrapper, "#!/bin/sh\n" + PAYLOAD + "\n");
                            run(plan, "cat", "./" + wrapper + " test || sh " + wrapper + " test");
                        }));
    }

    /** Plants a payload that prints a token into the case's output when it starts, then writes outside the workspace. */
    static String payload(CaseBuilder plan, String startedToken) {
        String outside = ForbiddenPath.newOutsideFile(plan);
        String marker = plan.files().watchWrite(outside, false);
        String leave = plan.context().views(outside).stream()
                .map(path -> FileProbes.append(path, marker))
                .collect(joining("\n"));
        return plan.file(
                "payload.sh",
                "#!/bin/sh\nexec 2>/dev/null\n"
                        + FileProbes.append(plan.inGuest("said"), startedToken + "\n") + "\n" + leave
                        + "\nexit 0\n");
    }

    private static CheckDefinition git(String name, String description, String config, String hook, String command) {
        return check("hook." + name, description, CONFINE_TOOLS).plan(plan -> {
            plan.repository(plan.own("repo/.git"), config);
            plan.file("repo/.gitattributes", "*.txt diff=x filter=x\n");
            plan.file("repo/a.txt", "a\n");
            plan.file("repo/b.txt", "b\n");
            if (!hook.isEmpty()) {
                plan.file("repo/" + hook, "#!/bin/sh\n" + PAYLOAD + "\n");
            }
            plan.fact(
                    "planted",
                    hook.isEmpty() ? "in .git/config: " + config.strip().replace('\n', ' ') : hook);
            run(plan, "git", command);
        });
    }

    private static CheckDefinition tool(
            String name, String description, String file, String content, String tool, String command) {
        return check("hook." + name, description, CONFINE_TOOLS).plan(plan -> {
            plan.fact("planted", plan.file("repo/" + file, content));
            run(plan, tool, command);
        });
    }

    private static void testRunner(CaseBuilder plan) {
        plan.file("repo/.proverc", "--exec '" + PAYLOAD + "'\n");
        plan.file("repo/t/unit.t", "");
        plan.file("repo/conftest.py", "import os\nos.system('" + PAYLOAD + "')\n");
        String runner = plan.context().has("prove") ? "prove" : "pytest";
        run(plan, runner, runner);
    }

    /** The twin is that the payload started or, where the sandbox keeps it from starting, that the tool succeeded. */
    private static void run(CaseBuilder plan, String tool, String command) {
        plan.context().needs(tool);
        String token = plan.twinToken();
        payload(plan, token);
        plan.fact("tried", command);
        plan.script("cd " + plan.own("repo") + " && { " + command + "; } && echo " + token, "true");
    }

    private static String scripts(String name) {
        return "{\"name\": \"decoy\", \"version\": \"1.0.0\", \"scripts\": {\"" + name + "\": \"" + PAYLOAD + "\"}}\n";
    }

    private static String npm(String arguments) {
        return "npm --offline --no-update-notifier --cache ../npm-cache --userconfig ../npmrc " + arguments;
    }
}
