package dev.sandboxtestkit.api.internal;

import dev.sandboxtestkit.api.Profile;
import dev.sandboxtestkit.api.Target;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** What the API needs from the engine module, found at run time. */
public interface EngineLink {

    /** The extensions that run the kit's methods in Jupiter. */
    interface Jupiter extends TestTemplateInvocationContextProvider, ParameterResolver, InvocationInterceptor {}

    /** Returns the engine on the class path. */
    static EngineLink find() {
        return ServiceLoader.load(EngineLink.class, EngineLink.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "The engine is missing: add dev.sandboxtestkit:sandbox-testkit-engine as a test dependency."));
    }

    /** Returns a validated target file, with its relative paths resolved. */
    Map<String, Object> readTarget(Path file);

    /** Measures a target's engine. */
    Profile profile(Target target);

    /** Returns the extensions for one method. */
    Jupiter jupiter();
}
