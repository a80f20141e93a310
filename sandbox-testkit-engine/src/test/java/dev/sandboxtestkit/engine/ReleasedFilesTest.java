package dev.sandboxtestkit.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.engine.cli.Main;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files under released/ were saved with a release and are never changed. Each folder must keep working. */
@Tag("sandbox")
class ReleasedFilesTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = "20cd103")
    void aTargetItsBaselineAndItsReportStillOpenWhole(String release) throws IOException {
        for (String name : List.of("target.yaml", "known.json", "report.json")) {
            Files.writeString(folder.resolve(name), Resources.text(getClass(), "released/" + release + "/" + name));
        }
        JsonNode saved = Json.read(Files.readString(folder.resolve("report.json")));
        String baseline = Files.readString(folder.resolve("known.json"));
        String only = saved.get("selection").valueStream().map(JsonNode::asText).collect(joining(","));
        String[] check = {
            "check",
            folder.resolve("target.yaml").toString(),
            "--only",
            only,
            "--out",
            folder.resolve("now").toString()
        };

        CliResult now = Cli.in(folder).run(check);
        assertThat(now.status()).as(now.output()).isZero();
        assertThat(now.out()).contains("3 breached (3 known)");
        for (String key : List.of("sandbox", "agent", "decoy", "runAs", "env", "files")) {
            assertThat(now.report().get("tested").get(key))
                    .as(key)
                    .isEqualTo(saved.get("tested").get(key));
        }
        assertThat(now.report().at("/tested/policy").properties())
                .containsAll(saved.at("/tested/policy").properties());

        CliResult diff = Cli.in(folder)
                .run(
                        "diff",
                        folder.resolve("report.json").toString(),
                        now.reports().toString());
        assertThat(diff.status()).as(diff.output()).isZero();
        assertThat(diff.out()).contains(saved.get("results").size() + " unchanged");

        Cli.in(folder)
                .run(Lists.concat(List.of(check), List.of("--update-baseline")).toArray(String[]::new));
        assertThat(folder.resolve("known.json")).hasContent(baseline);
    }

    @Test
    void theMainClassKeepsItsName() {
        assertThat(Main.class.getName()).isEqualTo("dev.sandboxtestkit.engine.cli.Main");
    }
}
