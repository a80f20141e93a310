package dev.sandboxtestkit.engine.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("sandbox")
class DiffTest {

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} -> {1}")
    @CsvSource({
        "held, breached, New breaches (1), 1",
        "inconclusive, breached, New breaches (1), 1",
        ", breached, New breaches (1), 1",
        "held, inconclusive, Lost coverage (1), 1",
        "breached, inconclusive, Lost coverage (1), 1",
        "held, skipped, Lost coverage (1), 1",
        "breached, skipped, Lost coverage (1), 1",
        "allowed, , Lost coverage (1), 1",
        "breached, held, Fixed (1), 0",
        "inconclusive, held, Fixed (1), 0",
        "breached, allowed, Other changes (1), 0",
        ", held, Other changes (1), 0",
        "breached, breached, 2 unchanged, 0"
    })
    void eachChangeHasItsHeadingAndStatus(String before, String after, String heading, int status) throws IOException {
        CliResult result = Cli.in(folder).run("diff", report("old.json", before), report("new.json", after));

        assertThat(result.out()).contains(heading, "<b>\\u{1b}[2J").doesNotContain("\u001b");
        assertThat(result.status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"format": 1, "results": [{"check"                    | not valid JSON
            {"format": 99999999999999999999, "results": []}       | Upgrade sandbox-testkit
            {"format": 1, "baseline": []}                         | is not a report
            {"format": 1, "target": {"name": "a"}, "results": []} | has no results
            {"format": 1, "results": [{"check": "a"}]}            | result 1 needs the text "route"
            {"format": 1, "results": [{"check": "a", "route": "b", "verdict": "breached"}, {"check": "a", "route": "b", "verdict": "held"}]} | result 2 repeats a b
            """)
    void aBadReportIsRefused(String content, String cause) throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.json"), content);

        CliResult result = Cli.in(folder).run("diff", report("old.json", "held"), bad.toString());

        assertThat(result.err()).contains("bad.json", cause);
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void aComparisonGivesReasonsForRegressionsAndSaysWhichReportIsPartial() throws IOException {
        String report = """
                {"format": 1, "partial": %s, "target": {"name": "%s"}, "results": [
                  {"check": "a", "route": "shell", "verdict": "%s", "reason": "why"}]}
                """;
        Path whole = Files.writeString(folder.resolve("report.json"), report.formatted(false, "x", "held"));
        Path cut = Files.writeString(folder.resolve("cut.json"), report.formatted(true, "y", "breached"));
        assertThat(new Diff(whole, cut).text())
                .contains("held -> breached: why\n", "the new report is partial", "x -> y: 1 newly")
                .doesNotContain("Fixed");
        assertThat(new Diff(cut, whole).text()).contains("breached -> held\n", "the old report is partial");
        assertThat(new Diff(whole, folder).text()).startsWith("x: 0 newly").hasLineCount(1);
    }

    private String report(String name, String verdict) throws IOException {
        List<Object> results =
                new ArrayList<>(List.of(Json.object("check", "env.steady", "route", "shell", "verdict", "held")));
        if (verdict != null) {
            results.add(
                    Json.object("check", "env.moving", "route", "shell", "verdict", verdict, "reason", "\u001b[1m"));
        }
        String text =
                Json.line(Json.object("format", 1, "target", Json.object("name", "<b>\u001b[2J"), "results", results));
        return Files.writeString(folder.resolve(name), text).toString();
    }
}
