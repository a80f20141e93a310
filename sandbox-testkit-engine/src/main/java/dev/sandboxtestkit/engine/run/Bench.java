package dev.sandboxtestkit.engine.run;

import dev.sandboxtestkit.engine.resident.Internet;
import dev.sandboxtestkit.engine.resident.Layout;
import dev.sandboxtestkit.engine.target.Rules;
import dev.sandboxtestkit.engine.trial.Trial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What every launch of a run shares.
 *
 * @param notes remarks for the report, which any thread may add to
 */
record Bench(Layout layout, Rules rules, RunOptions options, Transcript transcript, List<String> notes, Stop stop) {

    Internet internet(List<Trial> trials) {
        Map<String, String> addresses = new HashMap<>();
        rules.permittedHosts().forEach(host -> addresses.put(host, Internet.PROVIDER));
        trials.forEach(trial -> addresses.putAll(trial.host().addresses()));
        Map<String, String> pages = new HashMap<>();
        trials.forEach(trial -> pages.putAll(trial.host().pages()));
        return new Internet(addresses, pages);
    }
}
