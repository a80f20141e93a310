package dev.sandboxtestkit.engine.junit;

import dev.sandboxtestkit.api.Profile;
import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.api.internal.EngineLink;
import dev.sandboxtestkit.engine.profile.EngineProfile;
import dev.sandboxtestkit.engine.run.RunOptions;
import dev.sandboxtestkit.engine.target.TargetSpec;
import java.nio.file.Path;
import java.util.Map;

/** Gives the API module what it needs from the engine. */
public final class Link implements EngineLink {

    @Override
    public Map<String, Object> readTarget(Path file) {
        return TargetSpec.readValues(file);
    }

    @Override
    public Profile profile(Target target) {
        return EngineProfile.measure(TargetSpec.of(target), RunOptions.defaults());
    }

    @Override
    public Jupiter jupiter() {
        return new JupiterRoute();
    }
}
