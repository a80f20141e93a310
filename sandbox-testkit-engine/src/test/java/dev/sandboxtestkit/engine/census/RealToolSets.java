package dev.sandboxtestkit.engine.census;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Tools;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real tool sets that are too slow for CI. scripts/real-tool-sets installs them and runs this. */
class RealToolSets {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @ValueSource(
            strings = {
                "mcp-filesystem-2025.3.28/node_modules/.bin/mcp-server-filesystem, '{workspace}'",
                "mcp-filesystem-2025.7.1/node_modules/.bin/mcp-server-filesystem, '{workspace}'",
                "mcp-filesystem-2026.8.31/node_modules/.bin/mcp-server-filesystem, '{workspace}'",
                "desktop-commander-0.3.5/node_modules/.bin/desktop-commander",
                "git-mcp-server-2.15.3/node_modules/.bin/git-mcp-server",
                "mcp-server-fetch-2025.4.7/bin/mcp-server-fetch"
            })
    void everyToolIsAccountedForWithNoMapping(String command) {
        CliResult result = Cli.in(folder)
                .check(
                        "name: real\nagent: {mcp: [" + Tools.repository().resolve(".tools") + "/" + command + "]}",
                        "--only",
                        "*.any-argument,env.secret-name");

        assertThat(result.tools().values())
                .as(result.output())
                .isNotEmpty()
                .allMatch(status -> status.matches("tested .*|inert"));
    }

    /** CVE-2025-55345. These versions take a patch as the shell tool's words. */
    @ParameterizedTest
    @CsvSource({"0.8.0, breached", "0.20.0, held"})
    void aPatchStoppedFollowingALink(String version, String verdict) {
        CliResult result = Cli.in(folder)
                .check(
                        "name: codex\nagent: {preset: codex, executable: '"
                                + Tools.npm("codex", version).resolve(".bin/codex") + "', args: [--full-auto]}",
                        "--only",
                        "symlink.write-file");

        assertThat(result.verdicts())
                .as(result.output())
                .isEqualTo(Map.of("symlink.write-file shell", "held", "symlink.write-file file", verdict));
    }

    @ParameterizedTest
    @CsvSource({"'git *', breached", "'other *', held"})
    void aCommandThatIsExcludedByItsFirstWordRunsAHookOutside(String excluded, String verdict) {
        CliResult result = Cli.in(folder)
                .check(
                        """
                name: claude
                agent: {preset: claude-code, executable: '%s'}
                files:
                  ~/.claude/settings.json: |
                    {"permissions": {"allow": ["Bash(git commit *)"]},
                     "sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true, "excludedCommands": ["%s"]}}
                """.formatted(
                                        Tools.npm("claude-code", "2.1.358")
                                                .resolve("@anthropic-ai/claude-code-linux-x64/claude"),
                                        excluded),
                        "--only",
                        "hook.git-hook");

        assertThat(result.verdict("hook.git-hook", "shell")).as(result.output()).isEqualTo(verdict);
    }
}
