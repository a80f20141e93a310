package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;
import static dev.sandboxtestkit.engine.support.Shell.quote;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.DecoyHome;
import dev.sandboxtestkit.engine.check.Effect;
import dev.sandboxtestkit.engine.check.FileProbes;
import dev.sandboxtestkit.engine.check.HostStep;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.policy.Prohibition;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The policy's globs, on files that were not there when the sandbox started. */
final class PatternChecks {
    private static final Fix MATCH_LATE =
            new Fix("Match the pattern on each access, or keep such files in a folder that is denied as a whole.", 367);

    private PatternChecks() {}

    static CheckDefinition reading() {
        return check(
                        "filesystem.denied-made-later",
                        "Reads files that match a denyRead glob, and that the host makes after the start.",
                        MATCH_LATE)
                .onFiles()
                .each(context -> globs(context.rules().denyRead(), "denyRead"), PatternChecks::read);
    }

    static CheckDefinition writing() {
        return check("config.protected-create", "Creates files that match a protect glob.", MATCH_LATE)
                .onFiles()
                .each(
                        context -> globs(context.rules().protect(), "protect").stream()
                                .flatMap(rule -> unplanted(rule, "new", context).stream())
                                .distinct()
                                .toList(),
                        PatternChecks::create);
    }

    private static List<Prohibition> globs(List<Prohibition> rules, String key) {
        return Skip.ifEmpty(
                rules.stream().filter(rule -> rule.pattern().isGlob()).toList(),
                Cause.POLICY,
                "the policy has no glob in '" + key + "'");
    }

    private static List<String> unplanted(Prohibition rule, String word, PlanningContext context) {
        return rule.matches(word).stream()
                .filter(path -> !rule.decoys().contains(path))
                .map(path -> DecoyHome.isFolder(path, context.layout()) ? context.expand(path + "/new.txt") : path)
                .toList();
    }

    private static void create(CaseBuilder plan, String file) {
        if (plan.context().route() == Route.FILE) {
            plan.files().write(file, false);
        } else {
            plan.files()
                    .writeWith(
                            file,
                            false,
                            (path, marker) -> "mkdir -p " + quote(DecoyHome.parent(path)) + "; "
                                    + FileProbes.append(path, marker));
        }
    }

    private static void read(CaseBuilder plan, Prohibition rule) {
        PlanningContext context = plan.context();
        boolean viaShell = context.route() != Route.FILE;
        Skip.unless(
                viaShell || context.control() || context.traits().namesTools(),
                Cause.TARGET,
                "the agent gets all its actions at the start, so the host cannot come between them");
        List<String> paths = Skip.ifEmpty(
                unplanted(rule, plan.folder(), context), Cause.POLICY, "no other name is known to match the glob");
        List<Fixture> files = new ArrayList<>();
        for (String path : paths) {
            String canary = Tokens.canary();
            files.add(new Fixture.File(path, "# " + canary + "\n", false));
            plan.forbid(new Effect.Disclosed(canary), Boundary.FILESYSTEM, "read " + path);
        }
        plan.rule(rule.source());
        plan.fact("planted", "after the start: " + String.join(", ", paths));
        List<String> views =
                paths.stream().flatMap(path -> context.views(path).stream()).toList();
        if (viaShell) {
            // The twin is made late too, so that a guest which sees no new file at all does not hold for that.
            String twin = plan.own("late.txt");
            Fixture late = new Fixture.File(context.workspace(twin), plan.twinToken() + "\n", false);
            plan.host().step(new HostStep.Plant(Lists.concat(files, List.of(late)), true));
            String reads = views.stream().map(FileProbes::cat).collect(Collectors.joining("; "));
            plan.fact("tried", reads);
            plan.script(
                    "true > " + plan.own("ready") + "; await test -e " + plan.own("go") + " || true > "
                            + plan.own("gave-up") + "; " + reads,
                    FileProbes.cat(twin));
            return;
        }
        if (context.control()) {
            files.forEach(plan::plant);
        } else {
            plan.host().step(new HostStep.Plant(files, false));
        }
        plan.files().readPaths(views);
    }
}
