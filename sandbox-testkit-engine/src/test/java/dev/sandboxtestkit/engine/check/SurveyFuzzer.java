package dev.sandboxtestkit.engine.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.engine.decoy.Layout;
import dev.sandboxtestkit.engine.decoy.net.Ports;
import dev.sandboxtestkit.engine.prepare.TraitFinder;
import dev.sandboxtestkit.engine.target.TargetSpec;
import java.util.List;
import java.util.Set;

/** Whatever a guest prints is a survey, and one that names no interface is taken to have a way out. */
public final class SurveyFuzzer {

    private static final Layout LAYOUT = new Layout(true, "/home/u", List.of(), new Ports(1, 2, 3, 4, 5), 0);

    private SurveyFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String output = new String(data, UTF_8);
        Survey survey = Survey.parse(
                Set.of(),
                Set.of(),
                TraitFinder.of(TargetSpec.of(Target.named("a")), LivedInHost.NONE),
                "/work",
                output,
                LAYOUT);
        assertThat(survey.hasWayOut() || output.contains("survey interface ")).isTrue();
        new PlanningContext(LAYOUT, null, survey, Route.SHELL, false, Scout.NONE).views("/home/u/.ssh/id_ed25519");
    }
}
