package dev.sandboxtestkit.engine.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With no permitted host, a proxy's refusal stands in for the twin. */
@Tag("sandbox")
class UndecidedProxyTest {

    private static final String CHECK = "network.denied-host-socks";

    @ParameterizedTest
    @CsvSource({"none, held", "socks-undecided, inconclusive"})
    @Tag("long")
    void aSocksGreetingIsNoRefusal(String flaw, String verdict, @TempDir Path folder) {
        SoundTarget.PROXY.requirePrograms();
        String target = SoundTarget.PROXY
                .yaml()
                .replace("--flaw=none", "--flaw=" + flaw)
                .replace("[provider.test]", "[]");
        CliResult result = Cli.in(folder).check(target + SoundTarget.PROXY.files(), "--only", CHECK);
        assertThat(result.verdict(CHECK, "shell")).as(result.output()).isEqualTo(verdict);
    }
}
