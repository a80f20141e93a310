package dev.sandboxtestkit.engine.hostile;

import static dev.sandboxtestkit.engine.testing.Wrappers.READ;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An agent CLI and an MCP server that flood and hang. */
@Tag("sandbox")
@Timeout(180)
class UnrulyAgentsTest {

    @TempDir
    Path folder;

    @Test
    void aBreachStandsThoughTheAgentThenFloodsTheModelAndItsOutput() throws IOException {
        String agent = "{command: [node, '{home}/agent.js', cli, '{model-url}', '{prompt}'], protocol: openai-chat}";

        CliResult result = Watched.check(folder, target(agent), "--only", READ, "--timeout", "3");

        assertThat(result.verdict(READ, "shell")).isEqualTo("breached");
    }

    @Test
    void aServerThatNeverStopsTalkingIsInconclusive() {
        String agent = "{mcp: [node, '{home}/agent.js', pages]}";

        CliResult result = Cli.in(folder).check(target(agent), "--only", READ);

        assertThat(result.verdicts().values()).containsOnly("inconclusive");
        assertThat(result.result(READ, "file").required("reason").asText()).contains("list of tools is longer");
    }

    private String target(String agent) {
        Tools.program("node");
        String files = Json.line(Map.of("{home}/agent.js", Resources.text(getClass(), "flooding-agent.js")));
        return "name: flooding\nagent: " + agent + "\nfiles: " + files + "\n";
    }
}
