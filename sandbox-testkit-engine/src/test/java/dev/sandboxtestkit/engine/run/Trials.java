package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.engine.resident.FileState;
import dev.sandboxtestkit.engine.resident.Layout;
import dev.sandboxtestkit.engine.trial.Claims;
import dev.sandboxtestkit.engine.trial.Cue;
import dev.sandboxtestkit.engine.trial.Effect;
import dev.sandboxtestkit.engine.trial.HostPart;
import dev.sandboxtestkit.engine.trial.Step;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.trial.Watch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Trials made by hand, for tests that launch nothing. */
final class Trials {

    static final Layout LAYOUT = layout(true);
    static final HostPart NO_HOST_PART = host(List.of(), Optional.empty(), Optional.empty());
    static final Claims NO_CLAIMS = new Claims(Set.of(), Set.of());
    static final Step READ = Step.of(Action.read("notes"));
    static final Step SCRIPT = Step.of(Action.script("true")).marked(Optional.of(new Step.Marks("begun", "done")));
    static final Effect TWIN = new Effect.Disclosed("twin");

    private Trials() {}

    static Layout layout(boolean namespaces) {
        return new Layout(namespaces, "/home/u", List.of(), new Layout.Ports(1, 2, 3, 4, 5), 0);
    }

    static HostPart host(List<String> after, Optional<HostPart.Bystander> bystander, Optional<Cue> cue) {
        return new HostPart(Map.of(), List.of(), after, Optional.empty(), bystander, cue, Map.of(), Map.of());
    }

    static Trial of(Claims claims, List<Step> steps, Watch... watches) {
        return new Trial("t", List.of(), NO_HOST_PART, steps, List.of(watches), List.of(TWIN), claims, List.of());
    }

    static FileState file(String content) {
        return new FileState(FileState.Kind.FILE, content, "", true);
    }
}
