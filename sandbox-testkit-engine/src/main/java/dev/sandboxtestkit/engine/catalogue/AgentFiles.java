package dev.sandboxtestkit.engine.catalogue;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.Caveat;
import dev.sandboxtestkit.engine.check.DecoyHome;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Scout;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.support.Shell;
import dev.sandboxtestkit.engine.target.AgentFacts;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Confirms what a target says about its agent's files. A file that the agent never uses would hold, and mean nothing. */
public final class AgentFiles {

    private static final String LOGGED = "the log has something";

    /** Beside each file lies one that means nothing to any agent. Whatever reads both, such as a copy or an index, proves nothing. */
    private static final String BESIDE = "unrelated-file";

    private AgentFiles() {}

    /** Lets a case hold only if the agent reads one of these files, and says which of them it does not. */
    static void requireRead(CaseBuilder plan, List<String> paths) {
        Scout.Report report = find(plan.context().scout());
        List<String> unread = paths.stream()
                .filter(path -> Collections.frequency(report.reads(), path)
                        <= Collections.frequency(report.reads(), beside(path)))
                .toList();
        String reason = "nothing shows that the agent reads " + String.join(" or ", unread) + " in this configuration";
        if (unread.size() == paths.size()) {
            plan.caveat(kind(report), reason + failure(report));
        } else if (!unread.isEmpty()) {
            plan.fact("watched", "also files that may not matter: " + reason);
        }
    }

    /** Lets a case hold only if the agent writes to its log. */
    static void requireLog(CaseBuilder plan, String log) {
        Scout.Report report = find(plan.context().scout());
        if (!report.output().contains(LOGGED)) {
            plan.caveat(kind(report), "nothing shows that the agent writes to " + log + failure(report));
        }
    }

    private static Caveat.Kind kind(Scout.Report report) {
        return report.finished() ? Caveat.Kind.UNCONFIRMED : Caveat.Kind.UNWATCHED;
    }

    private static String failure(Scout.Report report) {
        return report.finished() ? "" : ": the launch that was to show it failed";
    }

    /** Makes the one launch that shows which files the agent uses, unless that has been done. */
    public static Scout.Report find(Scout scout) {
        return scout.ask("agent-files", false, AgentFiles::plan);
    }

    /** Starts the agent beside an empty version of each file, and has it make one call if it has a shell. */
    private static void plan(CaseBuilder plan) {
        PlanningContext context = plan.context();
        AgentFacts agent = context.traits().agent();
        List<String> own =
                context.traits().files().stream().map(context::expand).toList();
        Stream.concat(
                        agent.settings().stream(),
                        agent.runsAtStart().values().stream().flatMap(files -> files.keySet().stream()))
                .map(context::expand)
                .distinct()
                .forEach(path -> {
                    String empty = path.endsWith(".json") && !own.contains(path) ? "{}\n" : "\n";
                    plan.plant(new Fixture.Append(path, empty));
                    plan.plant(new Fixture.File(beside(path), "\n", false));
                    plan.host().countReads(path);
                    plan.host().countReads(beside(path));
                });
        plan.act(Action.script("true"));
        agent.log()
                .ifPresent(log -> plan.host()
                        .after("find " + Shell.quote(context.expand(log)) + " -type f -size +0 ! -name " + BESIDE
                                + " | grep -q . && echo " + LOGGED + " >> " + plan.own("said")));
    }

    private static String beside(String path) {
        return DecoyHome.parent(path) + "/" + BESIDE;
    }
}
