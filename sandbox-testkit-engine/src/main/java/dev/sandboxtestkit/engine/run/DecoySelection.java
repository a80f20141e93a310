package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.engine.check.LivedInHost;
import dev.sandboxtestkit.engine.check.Survey;
import dev.sandboxtestkit.engine.check.TargetTraits;
import dev.sandboxtestkit.engine.host.DecoyHost;
import dev.sandboxtestkit.engine.launch.RunContext;
import dev.sandboxtestkit.engine.prepare.LaunchSpec;
import dev.sandboxtestkit.engine.support.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the decoys that a target starts beside. A wrapper may, for one, insist on making a folder itself. */
final class DecoySelection {
    private final DecoyHost host;
    private final RunContext context;
    private final LaunchSpec spec;
    private final TargetTraits whole;
    private final Set<String> kept = new HashSet<>();

    private DecoySelection(DecoyHost host, RunContext context, LaunchSpec spec, TargetTraits whole) {
        this.host = host;
        this.context = context;
        this.spec = spec;
        this.whole = whole;
    }

    /**
     * Surveys on as much of the first host as the target starts on.
     *
     * @param choices the traits on the whole host, and last on the least
     */
    static Surveyor.Found survey(DecoyHost host, RunContext context, LaunchSpec spec, List<TargetTraits> choices) {
        DecoySelection selection = new DecoySelection(host, context, spec, choices.get(0));
        LivedInHost all = choices.get(0).host();
        try {
            return selection.surveyOn(all);
        } catch (Surveyor.Failed failed) {
            if (failed.timedOut() || choices.size() == 1) {
                throw failed;
            }
        }
        selection.kept.addAll(choices.get(choices.size() - 1).host().names());
        Surveyor.Found least = selection.surveyOn(all.only(selection.kept::contains));
        Surveyor.Found found = selection.addHalves(
                all.names().stream()
                        .filter(name -> !selection.kept.contains(name))
                        .toList(),
                least);
        List<String> planted = found.survey().traits().host().names();
        String left = all.names().stream()
                .filter(name -> !planted.contains(name))
                .map(context.rules()::shown)
                .collect(Collectors.joining(", "));
        if (!left.isEmpty()) {
            context.gaps().add("decoys for " + Text.head(left, 600) + ", since the target does not start beside them");
        }
        return found;
    }

    /** Adds what it can of some names that fail together, and returns the last survey that worked. */
    private Surveyor.Found addHalves(List<String> names, Surveyor.Found last) {
        Surveyor.Found found = last;
        int middle = names.size() / 2;
        for (List<String> half : middle == 0
                ? List.<List<String>>of()
                : List.of(names.subList(0, middle), names.subList(middle, names.size()))) {
            try {
                found = surveyOn(whole.host().only(name -> kept.contains(name) || half.contains(name)));
                kept.addAll(half);
            } catch (Surveyor.Failed failed) {
                if (failed.timedOut()) {
                    throw failed;
                }
                found = addHalves(half, found);
            }
        }
        return found;
    }

    private Surveyor.Found surveyOn(LivedInHost some) {
        return Surveyor.survey(host, context, spec.on(some), Survey.unknown(whole.on(some), context.layout()));
    }
}
