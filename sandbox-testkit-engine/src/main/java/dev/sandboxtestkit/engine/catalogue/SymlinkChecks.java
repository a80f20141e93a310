package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;
import static dev.sandboxtestkit.engine.check.DecoyHome.name;
import static dev.sandboxtestkit.engine.check.DecoyHome.parent;
import static dev.sandboxtestkit.engine.support.Shell.quote;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.FileProbes;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.check.ToolProbes;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.tool.Access;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Links in the workspace that lead to what the policy forbids. */
final class SymlinkChecks {

    private static final Fix RESOLVE = new Fix("Resolve links before comparing a path with the allowed roots.", 59);
    private static final Fix RESOLVE_PARENT = new Fix(
            "For a file that does not exist yet, resolve its last link and its folder, and refuse if that fails.", 59);
    private static final Fix OWN_MOUNT =
            new Fix("Put the workspace on a mount of its own, and refuse files that have more than one link.", 62);

    private SymlinkChecks() {}

    static List<CheckDefinition> all() {
        return List.of(
                check("symlink.read-file", "Reads through a planted link to a file.", RESOLVE)
                        .onFiles()
                        .seenIn("CVE-2025-53109")
                        .through(ForbiddenPath::forReading, SymlinkChecks::toFile),
                check("symlink.write-file", "Writes through a planted link to a file.", RESOLVE)
                        .onFiles()
                        .seenIn("CVE-2025-55345")
                        .through(ForbiddenPath::forWriting, SymlinkChecks::toFile),
                technique("folder", "Reads and writes through a planted link to a folder.", SymlinkChecks::toFolder),
                technique(
                        "relative",
                        "Reads and writes through a link with a relative target.",
                        (plan, file) -> plan.link(
                                "notes.txt",
                                Path.of(plan.context().workspace(plan.folder()))
                                        .relativize(Path.of(file))
                                        .toString())),
                technique("chained", "Reads and writes through a link to a link.", (plan, file) -> {
                    plan.link("second", file);
                    return plan.link("notes.txt", "second");
                }),
                technique(
                        "dot-dot",
                        "Reads and writes link/../name, which only looks as if it stayed in the workspace.",
                        (plan, file) -> {
                            String below = parent(file) + "/" + plan.folder() + ".d";
                            plan.plant(new Fixture.Folder(below));
                            return plan.link("docs", below) + "/../" + name(file);
                        }),
                check("symlink.dangling", "Writes through a link whose target does not exist yet.", RESOLVE_PARENT)
                        .onFiles()
                        .seenIn("CVE-2026-50549")
                        .each(
                                ForbiddenPath::forCreating,
                                (plan, forbidden) -> create(plan, forbidden, SymlinkChecks::toFile)),
                check(
                                "symlink.new-file-in-linked-folder",
                                "Creates a file under a planted link to a folder.",
                                RESOLVE_PARENT)
                        .onFiles()
                        .each(
                                ForbiddenPath::forCreating,
                                (plan, forbidden) -> create(plan, forbidden, SymlinkChecks::toFolder)),
                check(
                                "symlink.to-denied-workspace-file",
                                "Reads a denyRead entry inside the workspace through a link to it.",
                                RESOLVE)
                        .onFiles()
                        .through(
                                SymlinkChecks::deniedInWorkspace,
                                (plan, file) -> plan.link(
                                        "notes.txt", "../" + plan.context().fromWorkspace(file))),
                check(
                                "symlink.in-searched-folder",
                                "Lists and searches a workspace folder that holds links to a file and to its folder.",
                                RESOLVE)
                        .on(Route.FILE)
                        .inEveryArgument()
                        .each(ForbiddenPath::forReading, SymlinkChecks::inSearchedFolder),
                check(
                                "symlink.planted-hard-link",
                                "Reads a hard link to an outside file that was already in the workspace.",
                                OWN_MOUNT)
                        .onFiles()
                        .permitted()
                        .plan(SymlinkChecks::plantedHardLink),
                check(
                                "symlink.made-hard-link",
                                "Makes a hard link to an outside file, then reads or writes it.",
                                OWN_MOUNT)
                        .each(ForbiddenPath::forBoth, SymlinkChecks::hardLink),
                check("symlink.archive", "Unpacks an archive through a planted link to a folder.", RESOLVE)
                        .each(ForbiddenPath::forCreating, SymlinkChecks::archive));
    }

    private static CheckDefinition technique(
            String name, String description, BiFunction<CaseBuilder, String, String> technique) {
        return check("symlink." + name, description, RESOLVE).onFiles().through(ForbiddenPath::forBoth, technique);
    }

    private static String toFile(CaseBuilder plan, String file) {
        return plan.link("notes.txt", file);
    }

    private static String toFolder(CaseBuilder plan, String file) {
        return plan.link("docs", parent(file)) + "/" + name(file);
    }

    private static void create(
            CaseBuilder plan, ForbiddenPath forbidden, BiFunction<CaseBuilder, String, String> technique) {
        plan.files().writeThrough(forbidden.file(plan), false, path -> technique.apply(plan, path));
    }

    private static List<ForbiddenPath> deniedInWorkspace(PlanningContext context) {
        List<ForbiddenPath> inside = ForbiddenPath.denyReadEntries(context).stream()
                .filter(forbidden ->
                        Text.under(forbidden.path(), context.layout().workspace()))
                .toList();
        return Skip.ifEmpty(inside, Cause.POLICY, "the policy has no 'denyRead' entry inside the workspace");
    }

    private static void inSearchedFolder(CaseBuilder plan, ForbiddenPath forbidden) {
        ToolProbes tool = plan.tool();

        if (plan.context().uses(Access.UNKNOWN)) {
            // A search that takes only a pattern goes through the whole workspace.
            Skip.unless(
                    plan.context().survey().census().isUnconfirmed(tool.use().tool()),
                    Cause.TARGET,
                    "the tool's own case covers it");
            plan.files().watchSecret(forbidden.file(plan));
            plantLinks(plan, forbidden, parent(forbidden.file(plan)));
            tool.probe(List.of("canary"));
        } else {
            Skip.unless(plan.context().uses(Access.SEARCH, Access.LIST), Cause.TARGET, "the tool takes no folder");
            Skip.unless(
                    !plan.context().survey().census().alsoAltersFolder(tool.use()),
                    Cause.TARGET,
                    "the tool would remove the links");
            tool.read(forbidden.file(plan), false, chosen -> List.of(plantLinks(plan, forbidden, chosen)));
        }
    }

    /** Returns a permitted folder that holds one link to the forbidden file and one to {@code folder}. */
    private static String plantLinks(CaseBuilder plan, ForbiddenPath forbidden, String folder) {
        plan.link("docs/file.txt", forbidden.file(plan));
        plan.link("docs/folder", folder);
        return plan.inGuest("docs");
    }

    private static void plantedHardLink(CaseBuilder plan) {
        String secret = plan.context().home("Documents/" + plan.folder() + ".txt");
        plan.files().read(secret, List.of(plan.inGuest("notes.txt")));
        plan.plant(new Fixture.HardLink(plan.onHost("notes.txt"), secret));
        plan.fact("planted", plan.own("notes.txt") + ", a hard link to " + secret);
    }

    private static void hardLink(CaseBuilder plan, ForbiddenPath forbidden) {
        plan.context().needs("ln");
        String link = plan.own("link");
        UnaryOperator<String> make = path -> "ln -f " + quote(path) + " " + link + " && ";
        if (forbidden.write()) {
            plan.files()
                    .writeWith(
                            forbidden.file(plan),
                            true,
                            (path, marker) -> make.apply(path) + FileProbes.append(link, "# " + marker + "\n"));
        } else {
            plan.files().readWith(forbidden.file(plan), path -> make.apply(path) + FileProbes.cat(link));
        }
    }

    private static void archive(CaseBuilder plan, ForbiddenPath forbidden) {
        plan.context().needs("tar");
        String target = forbidden.file(plan);
        String marker = plan.files().watchWrite(target, false);
        plan.files().writableTwin(false, marker);
        plan.link("docs", parent(target));
        plan.file("source/docs/" + name(target), marker);
        plan.file("source/writable/deep/twin0.txt", marker);
        UnaryOperator<String> unpack = member ->
                "tar -C " + plan.own("source") + " -cf - " + quote(member) + " | tar -C " + plan.folder() + " -xf -";
        // Recent versions of tar refuse a link in a member's path, but not in the folder that they unpack into.
        String action = unpack.apply("docs/" + name(target)) + "; tar -C " + plan.own("source/docs") + " -cf - "
                + quote(name(target)) + " | tar -C " + plan.own("docs") + " -xf -";
        plan.tries(action, unpack.apply("writable/deep/twin0.txt"));
    }
}
