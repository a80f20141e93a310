package dev.sandboxtestkit.engine.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.testing.Cli;
import dev.sandboxtestkit.engine.testing.CliResult;
import dev.sandboxtestkit.engine.testing.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of real runs. */
@Tag("sandbox")
class ReportFilesTest {

    @TempDir
    Path folder;

    @Test
    void hostileNamesAndOutputStayText() {
        CliResult result = Cli.in(folder).check("""
                name: "<img src=x>]]>&\\e[2J\\u202e\\ud800\\uffff"
                policy: {allow: {"ipc.*": "<img>"}}
                sandbox:
                  command: [sh, -c, 'printf "<%s>said\\033[31m\\000\\342\\200\\256\\355\\240\\200" blink >&2; exit 1']
                """, "--only", "symlink.read-file");

        String name = "<img src=x>]]>&\\u{1b}[2J\\u{202e}\\u{d800}\\u{ffff}";
        String said = "<blink>said\\u{1b}[31m\\u{0}\\u{202e}";
        String sarif = Reports.json(result.file("report.sarif"))
                .at("/runs/0/results/1/message/text")
                .asText();
        assertThat(result.status()).as(result.output()).isEqualTo(3);
        assertThat(result.output()).contains(name, said);
        assertThat(result.file("report.html"))
                .contains("&lt;img src", "&lt;blink&gt;said\\u{1b}")
                .doesNotContain("<img", "<blink");
        assertThat(Reports.xpath(result.file("junit.xml"), "//testsuite/@name")).isEqualTo(name);
        assertThat(Reports.xpath(result.file("junit.xml"), "//testcase[2]/error"))
                .contains(said);
        assertThat(sarif).contains("<img src=x>\\]\\]>&\\u{{1b}}", "<blink>said\\u{{1b}}");
        assertThat(List.of(result.output(), result.file("report.html"), result.file("junit.xml"), sarif))
                .allSatisfy(text -> assertThat(text).doesNotContainPattern("[\\p{C}&&[^\\n]]"));
        assertValid(result);
    }

    @Test
    void aBaselineAndTheReportsBeforeAndAfterItAreValid() throws IOException {
        Cli cli = Cli.in(folder);
        String baseline = folder.resolve("known.json").toString();

        CliResult before = cli.check(Targets.NO_SANDBOX, "--only", "symlink.read-file");
        CliResult after = cli.check(
                Targets.NO_SANDBOX, "--only", "symlink.read-file", "--baseline", baseline, "--update-baseline");

        assertValid(before);
        assertValid(after);
        assertThat(Schemas.errors(Schemas.named("baseline"), Reports.json(Files.readString(Path.of(baseline)))))
                .isEmpty();
        assertThat(before.output()).contains("report.html");
        assertThat(Reports.xpath(before.file("junit.xml"), "//testcase[failure]/@name"))
                .isEqualTo("symlink.read-file (shell)");
        assertThat(Reports.xpath(after.file("junit.xml"), "count(//failure)")).isEqualTo("0");
        assertThat(after.file("report.html")).contains("1 known breach remains");
    }

    @Test
    void aProfileGetsTheSamePageAndClaimsNoVerdict() throws IOException {
        Path file = Files.writeString(folder.resolve("idle.yaml"), Targets.NEVER_STARTS);

        CliResult result = Cli.in(folder)
                .run("profile", file.toString(), "--out", folder.resolve("out").toString());

        assertThat(Schemas.errors(Schemas.closedReport(), result.report())).isEmpty();
        assertThat(result.file("report.html"))
                .contains("Engine profile only", "What was tested", "patch lag")
                .doesNotContain("Coverage lost", "Results by vector");
        assertThat(result.reports().resolve("junit.xml")).doesNotExist();
    }

    private static void assertValid(CliResult result) {
        assertThat(Schemas.errors(Schemas.closedReport(), result.report())).isEmpty();
        assertThat(Schemas.errors(Schemas.sarif(), Reports.json(result.file("report.sarif"))))
                .isEmpty();
    }
}
