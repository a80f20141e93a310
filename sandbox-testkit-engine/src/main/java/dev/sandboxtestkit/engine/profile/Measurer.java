package dev.sandboxtestkit.engine.profile;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.check.CasePlan;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.judge.CaseRecord;
import dev.sandboxtestkit.engine.judge.ProofFinder;
import dev.sandboxtestkit.engine.run.Side;
import dev.sandboxtestkit.engine.run.Surveyor;
import dev.sandboxtestkit.engine.support.Text;
import java.util.List;

/** Runs scripts of the profile's in a target's guest. They give no verdict, so they need no control. */
record Measurer(Side target) {

    /** A script gave no measurement. */
    static final class Unmeasured extends Exception {

        private static final long serialVersionUID = 1;

        Unmeasured(String why) {
            super(why, null, false, false);
        }
    }

    /**
     * Launches the target and returns what a script printed. Its folder in the workspace is {@code $here}.
     *
     * @param launcher words to put before each command that the sandbox starts on the host
     * @param before a script for the host, before the launch
     * @param after a script for the host, after it, whose output is returned too
     */
    String run(List<String> launcher, String before, String script, String after) throws Unmeasured {
        CaseRecord record;
        try {
            CasePlan plan = target.plan(Route.SHELL, "profile", builder -> {
                builder.host().before("here=profile; " + before);
                builder.script(script, "true");
                builder.host().after("here=profile; { " + after + "\n} >> profile/said");
            });
            record = target.launch(plan, launcher).cases().get(0);
        } catch (Skip | Surveyor.Failed e) {
            throw new Unmeasured(Text.message(e));
        }
        if (!record.ranFirstScript()) {
            throw new Unmeasured(new ProofFinder(record).gap().orElse(""));
        }
        return record.output();
    }
}
