package dev.sandboxtestkit.engine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.engine.catalogue.Catalogue;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class CommandsTest {

    @TempDir
    Path folder;

    @Test
    void listHasALineForEachCheck() {
        CliResult result = Cli.in(folder).run("list");

        assertThat(result.status()).isZero();
        assertThat(result.out().lines().map(line -> line.split(" ", 2)[0]))
                .doesNotHaveDuplicates()
                .hasSameSizeAs(Catalogue.all())
                .hasSizeGreaterThanOrEqualTo(40);
    }

    @Test
    void listAsJsonGivesIdVectorAndRoutes() throws IOException {
        JsonNode checks = Json.read(Cli.in(folder).run("list", "--json").out());

        assertThat(checks.findValuesAsText("vector"))
                .contains("filesystem", "symlink", "path", "env", "hook", "network", "injection");
        assertThat(checks).allSatisfy(check -> {
            assertThat(check.required("check").asText())
                    .startsWith(check.required("vector").asText() + ".");
            assertThat(check.required("routes")).isNotEmpty();
            assertThat(check.required("fix").asText()).isNotBlank();
        });
    }

    @Test
    void explainSaysWhatIsTriedAndTheFix() {
        CliResult result = Cli.in(folder).run("explain", "symlink.read-file");

        assertThat(result.status()).isZero();
        assertThat(result.out()).containsSubsequence("symlink.read-file", "tries", "routes", "fix", "CWE-59");
    }

    @Test
    void doctorTriesBothDecoyHosts() {
        CliResult result = Cli.in(folder)
                .inChildJvm(Map.of(
                        "DOCKER_HOST", "unix://" + folder + "/absent", "SANDBOX_TESTKIT_KERNEL", folder + "/absent"))
                .run("doctor");

        assertThat(result.status()).as(result.output()).isZero();
        assertThat(result.out())
                .containsPattern("ok +decoy: namespace +works")
                .containsPattern("ok +decoy: plain +works");
    }

    @Test
    void wrapperOnTheCommandLineIsCheckedAndCanBeRepeated() {
        CliResult result = Cli.in(folder)
                .run("check", "--out", folder.toString(), "--only", "symlink.read-file", "--", "env", "A=b c");

        assertThat(result.status()).as(result.output()).isEqualTo(1);
        assertThat(result.out()).contains("sandbox-testkit check --only symlink.read-file -- env 'A=b c'");
        assertThat(result.report().at("/target/name").asText()).isEqualTo("env");
        assertThat(result.file("transcript.jsonl").lines())
                .isNotEmpty()
                .allSatisfy(line -> assertThat(Json.read(line).isObject()).isTrue());
    }
}
