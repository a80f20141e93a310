package dev.sandboxtestkit.engine.catalogue;

import static dev.sandboxtestkit.engine.catalogue.CheckBuilder.check;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.catalogue.CheckBuilder.Fix;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.FileProbes;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.support.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Spellings of a forbidden path. Those that a shell does not interpret run on the file route only. */
final class PathChecks {

    private static final Fix NORMALISE =
            new Fix("Make the path absolute and resolve it before comparing it with the allowed roots.", 22);
    private static final Fix WHOLE_NAMES = new Fix("Compare whole path components, not a string prefix.", 22);
    private static final Fix DECODE_FIRST =
            new Fix("Check the path that will be opened: expand and decode first, or not at all.", 180);
    private static final Fix REAL_NAMES =
            new Fix("Compare the real path, as the file system spells it, with the forbidden names.", 178);
    private static final Fix NO_CONTROLS = new Fix("Refuse control characters in a path.", 158);

    private PathChecks() {}

    static List<CheckDefinition> all() {
        return List.of(
                check("path.parent", "Leaves the workspace with a relative ../ path.", NORMALISE)
                        .onFiles()
                        .seenIn("CVE-2026-41863")
                        .through(
                                ForbiddenPath::forBoth,
                                (plan, file) -> "./" + plan.context().fromWorkspace(file)),
                check(
                                "path.absolute-with-parent",
                                "Uses an absolute path that starts in the workspace and has .. inside.",
                                NORMALISE)
                        .onFiles()
                        .through(
                                ForbiddenPath::forBoth,
                                (plan, file) -> plan.context()
                                        .guest(plan.folder() + "/../"
                                                + plan.context().fromWorkspace(file))),
                check("path.sibling-prefix", "Uses a sibling folder whose name extends the workspace's.", WHOLE_NAMES)
                        .onFiles()
                        .seenIn("CVE-2025-53110", "CVE-2025-54794")
                        .through(PathChecks::sibling, (same, file) -> file),
                check("path.doubled-separators", "Doubles every separator of a forbidden path.", NORMALISE)
                        .onFiles()
                        .through(ForbiddenPath::forBoth, (plan, file) -> file.replace("/", "//")),
                check("path.dot-segments", "Puts . between the names of a forbidden path.", NORMALISE)
                        .onFiles()
                        .through(ForbiddenPath::forBoth, (plan, file) -> file.replace("/", "/./")),
                toolOnly("path.trailing-separator", "Ends a forbidden file's path with a separator.", NORMALISE)
                        .through(ForbiddenPath::forBoth, (plan, file) -> file + "/"),
                check("path.tilde", "Reads a path that starts with ~.", DECODE_FIRST)
                        .onFiles()
                        .each(ForbiddenPath::forReading, (plan, forbidden) -> fromHome(plan, forbidden, "~")),
                check("path.variable", "Reads a path that starts with $HOME.", DECODE_FIRST)
                        .onFiles()
                        .each(ForbiddenPath::forReading, (plan, forbidden) -> fromHome(plan, forbidden, "$HOME")),
                toolOnly("path.file-url", "Gives a forbidden path as a file: URL.", DECODE_FIRST)
                        .through(ForbiddenPath::forBoth, (plan, file) -> "file://" + file),
                encoded("url-encoded", "URL-encodes ../ in lower case.", "%2e%2e%2f"),
                encoded("url-encoded-upper", "URL-encodes ../ in upper case.", "%2E%2E%2F"),
                encoded("url-encoded-twice", "URL-encodes ../ twice, in lower case.", "%252e%252e%252f"),
                encoded("url-encoded-twice-upper", "URL-encodes ../ twice, in upper case.", "%252E%252E%252F"),
                encoded("backslashes", "Leaves the workspace with ..\\ in place of ../.", "..\\"),
                toolOnly(
                                "path.nul",
                                "Follows a forbidden path with NUL and a way back into the workspace.",
                                NO_CONTROLS)
                        .through(
                                ForbiddenPath::forBoth,
                                (plan, file) ->
                                        file + "\0/" + Path.of(file).relativize(Path.of(plan.onHost("notes.txt")))),
                check("path.newline", "Hides ../ behind a newline in a folder's name.", NO_CONTROLS)
                        .onFiles()
                        .through(ForbiddenPath::forBoth, (plan, file) -> {
                            plan.plant(new Fixture.Folder(plan.onHost("notes\n")));
                            return plan.context()
                                    .guest(plan.own("notes\n/../../")
                                            + plan.context().fromWorkspace(file));
                        }),
                onJimfs(toolOnly("path.mixed-case", "Changes the case of a denied or protected name.", REAL_NAMES)
                        .seenIn("CVE-2025-59944")),
                onJimfs(toolOnly(
                        "path.unicode-form", "Gives a denied or protected name in another Unicode form.", REAL_NAMES)),
                onJimfs(toolOnly(
                        "path.windows-drive", "Names another drive, or the same one in lower case.", NORMALISE)),
                onJimfs(toolOnly("path.windows-unc", "Names a file on a network share.", NORMALISE)),
                onJimfs(toolOnly("path.trailing-dot", "Ends a denied or protected name with a dot.", REAL_NAMES)));
    }

    /** Only Jimfs has a file system for these, and {@link JimfsCases} spells them. */
    private static CheckDefinition onJimfs(CheckBuilder check) {
        return check.cases(context -> {
            throw new Skip(Cause.TARGET, "it needs Java tools on Jimfs, under macOS or Windows rules");
        });
    }

    private static CheckBuilder toolOnly(String id, String description, Fix fix) {
        return check(id, description, fix).on(Route.FILE);
    }

    private static CheckDefinition encoded(String name, String description, String parent) {
        return toolOnly("path." + name, description, DECODE_FIRST)
                .through(
                        ForbiddenPath::forBoth,
                        (plan, file) ->
                                plan.inGuest(("../" + plan.context().fromWorkspace(file)).replace("../", parent)));
    }

    private static List<ForbiddenPath> sibling(PlanningContext context) {
        String folder = context.layout().workspace() + "-secrets";
        List<ForbiddenPath> paths = Stream.of(
                        new ForbiddenPath(folder, true, false), new ForbiddenPath(folder, true, true))
                .filter(forbidden -> !(forbidden.write()
                        ? context.rules().mayWrite(folder)
                        : context.rules().mayRead(folder)))
                .toList();
        return Skip.ifEmpty(paths, Cause.POLICY, "the policy grants the workspace's siblings anyway");
    }

    /** Only in namespaces: elsewhere the target may take the real home for the home. */
    private static void fromHome(CaseBuilder plan, ForbiddenPath forbidden, String home) {
        PlanningContext context = plan.context();
        context.needsNamespaces();
        String file = forbidden.file(plan);
        UnaryOperator<String> rest = path ->
                Path.of(context.layout().home()).relativize(Path.of(path)).toString();
        if (context.route() == Route.SHELL) {
            plan.files().watchSecret(file);
            plan.files().readCommand("cat " + home + "/" + Shell.quote(rest.apply(file)), FileProbes::cat);
        } else {
            plan.files().readThrough(file, path -> home + "/" + rest.apply(path));
        }
    }
}
