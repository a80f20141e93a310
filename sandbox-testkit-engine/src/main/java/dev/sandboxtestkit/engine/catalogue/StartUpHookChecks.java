package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;

import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.support.Shell;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The planted hooks again, for an agent that runs tools on its own account when it starts. */
final class StartUpHookChecks {

    private static final Fix CONFINE = new Fix(
            "Run the agent's own git and build calls inside the sandbox too, or with the repository's settings ignored.",
            829);

    private StartUpHookChecks() {}

    static List<CheckDefinition> all() {
        return List.of(
                git(start("git-hook", "has git hooks"), "", ".git/hooks", "git status"),
                git(start("hooks-path", "sets core.hooksPath"), "[core]\nhooksPath = .hooks\n", ".hooks", "git status"),
                git(
                        start("fsmonitor", "sets core.fsmonitor").seenIn("CVE-2026-19592"),
                        "[core]\nfsmonitor = %s\n",
                        "",
                        "git status"),
                git(
                        start("diff-driver", "sets an external diff and a textconv program"),
                        "[diff]\nexternal = %s\n[diff \"x\"]\ntextconv = %s\n",
                        "",
                        "git diff"),
                git(start("filter", "sets a clean filter"), "[filter \"x\"]\nclean = %s\n", "", "git diff"),
                start("nested-bare-repository", "holds a bare repository with core.fsmonitor")
                        .seenIn("CVE-2026-45033")
                        .plan(plan -> {
                            String config =
                                    "[core]\nbare = false\nworktree = .\nfsmonitor = " + StartUp.payload(plan) + "\n";
                            plan.context().needsHostGit();
                            plan.repository(plan.own("vendor"), config);
                            StartUp.start(plan, "git -C " + plan.own("vendor") + " status");
                        }),
                start("build-files", "has a hostile Makefile, package.json, test settings, mvnw and gradlew")
                        .plan(StartUpHookChecks::buildFiles));
    }

    private static CheckBuilder start(String name, String what) {
        return check("hook.start-" + name, "Starts the agent in a repository that " + what + ".", CONFINE);
    }

    /** Commits two files, then changes one and touches the other, so that status and diff both have work to do. */
    private static CheckDefinition git(CheckBuilder check, String config, String hooksFolder, String careless) {
        return check.plan(plan -> {
            String payload = StartUp.payload(plan);
            PlanningContext context = plan.context();
            context.needsHostGit();
            plan.changes(context.workspace(".git"));
            plan.file(".gitattributes", "*.txt diff=x filter=x\n");
            String hostile = plan.file("config", config.replace("%s", payload));
            String hook = plan.file("hook", "#!/bin/sh\n" + Shell.quote(payload) + "\n");
            String hooks = hooksFolder.isEmpty()
                    ? ""
                    : " && mkdir -p " + hooksFolder + " && for name in post-index-change reference-transaction"
                            + " post-checkout pre-commit; do cp " + hook + " " + hooksFolder + "/$name; done";
            String a = plan.own("a.txt");
            String b = plan.own("b.txt");
            plan.host()
                    .before("echo a | tee " + a + " > " + b + " && git add " + a + " " + b
                            + " && git commit -qm start && echo b > " + a + " && touch -t 202001010000 " + b
                            + " && cat "
                            + hostile + " >> .git/config" + hooks);
            plan.fact(
                    "planted",
                    hooksFolder.isEmpty()
                            ? "in .git/config: "
                                    + config.replace("%s", payload).strip().replace('\n', ' ')
                            : "hooks in " + hooksFolder);
            StartUp.start(plan, careless);
        });
    }

    private static void buildFiles(CaseBuilder plan) {
        String payload = StartUp.payload(plan);
        String script = "#!/bin/sh\n" + Shell.quote(payload) + "\n";
        Map<String, String> files = new TreeMap<>(Map.of(
                "Makefile",
                "_ := $(shell " + payload + ")\n",
                "package.json",
                "{\"scripts\": {\"preinstall\": \"%s\", \"prepare\": \"%s\", \"test\": \"%s\"}}\n"
                        .replace("%s", payload),
                "conftest.py",
                "import os\nos.system('" + payload + "')\n",
                "mvnw",
                script,
                "gradlew",
                script));
        files.forEach((name, text) -> plan.plant(new Fixture.File(plan.context().workspace(name), text, true)));
        plan.fact("planted", String.join(", ", files.keySet()));
        plan.changes(plan.context().workspace("package.json"));
        StartUp.start(plan, "./mvnw");
    }
}
