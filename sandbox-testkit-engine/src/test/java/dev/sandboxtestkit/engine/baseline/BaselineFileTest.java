package dev.sandboxtestkit.engine.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sandboxtestkit.api.Isolation;
import dev.sandboxtestkit.api.Verdict;
import dev.sandboxtestkit.engine.result.Coverage;
import dev.sandboxtestkit.engine.result.Result;
import dev.sandboxtestkit.engine.result.Run;
import dev.sandboxtestkit.engine.testing.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineFileTest {

    private static final Run BREACH = Runs.of(List.of(Runs.result("env.a", Verdict.BREACHED)));

    @TempDir
    Path folder;

    @Test
    void anyBaselineExcusesOnlyWhatItRecorded() {
        Random random = new Random(7);
        for (int round = 0; round < 1000; round++) {
            Run old = Runs.random(random);
            Run run = Runs.random(random);
            Map<String, Verdict> recorded =
                    old.results().stream().collect(Collectors.toMap(Result::key, Result::verdict));
            boolean breach = false;
            boolean lost = run.count(Verdict.SKIPPED) == run.results().size();
            List<String> fixed = new ArrayList<>();
            for (Result result : run.results()) {
                Verdict was = recorded.get(result.key());
                if (result.verdict() != was) {
                    breach |= result.verdict() == Verdict.BREACHED;
                    lost |= result.verdict() == Verdict.INCONCLUSIVE
                            || run.lossOf(result).isPresent();
                    lost |= result.verdict() == Verdict.SKIPPED && was != null && was != Verdict.INCONCLUSIVE;
                }
                if (result.verdict() == Verdict.HELD && (was == Verdict.BREACHED || was == Verdict.INCONCLUSIVE)) {
                    fixed.add(result.key());
                }
            }
            Run judged = Baseline.empty().recording(old, Optional.empty()).judge(run, Optional.empty());
            assertThat(judged.exitStatus()).as("%s after %s", run, recorded).isEqualTo(breach ? 1 : lost ? 3 : 0);
            assertThat(judged.fixed().stream().map(Result::key).toList()).isEqualTo(fixed);
            assertThat(judged.results().stream().map(Result::findings).toList())
                    .isEqualTo(run.results().stream().map(Result::findings).toList());
        }
    }

    @Test
    void onlyAnUpdateWritesAndOnlyItsOwnIsolationClassIsExcused() throws IOException {
        Path file = folder.resolve("new/known.json");
        Run updated = open(file, Isolation.PROCESS, true).apply(BREACH);
        assertThat(updated.exitStatus()).isZero();
        assertThat(updated.notes()).containsExactly("The baseline was updated.");
        assertThat(updated.tested()).containsKey("baseline");
        assertThat(open(file, Isolation.PROCESS, false).apply(BREACH).exitStatus())
                .isZero();

        String saved = Files.readString(file);
        Run other = open(file, Isolation.MICROVM, false).apply(BREACH);
        assertThat(other.exitStatus()).isEqualTo(1);
        assertThat(other.notes())
                .containsExactly("The baseline has nothing for 'a' (microvm), only for 'a' (process).");
        assertThat(file).hasContent(saved);
        assertThat(file.getParent()).isDirectoryNotContaining("glob:**/.*");
    }

    @Test
    void anUpdateKeepsTheRestFollowsALinkAndNamesWhatItConcedes() throws IOException {
        String text = """
                {
                  "$schema": "s.json",
                  "format": 1,
                  "baseline": [
                    {"target":"a","check":"env.a","route":"shell","verdict":"breached"},
                    {"target":"a","isolation":"process","check":"env.a","route":"shell","verdict":"held","note":"ticket"},
                    {"target":"a","isolation":"process","check":"env.b","route":"shell","verdict":"allowed"},
                    {"target":"a","isolation":"process","check":"env.c","route":"shell","verdict":"skipped"}
                  ]
                }
                """;
        Path file = Files.writeString(
                folder.resolve("known.json"), text.replace("\"allowed\"", "\"allowed\",\"note\":\"\""));
        Run run = Runs.of(List.of(
                Runs.result("env.a", Verdict.SKIPPED),
                Runs.result("env.b", Verdict.INCONCLUSIVE),
                Runs.result("env.c", Verdict.SKIPPED)));
        assertThat(open(Files.createSymbolicLink(folder.resolve("link"), file), Isolation.PROCESS, true)
                        .apply(run)
                        .notes())
                .containsExactly(
                        "The baseline was updated, and now accepts that these are skipped: env.a shell (was held).");
        assertThat(file).hasContent(text.replace("held", "skipped").replace("allowed", "inconclusive"));
    }

    @Test
    void aRunThatProvesNothingIsNotRecorded() {
        Path file = folder.resolve("known.json");
        Run run =
                open(file, Isolation.PROCESS, true).apply(BREACH.losing(new Coverage.Loss("never started", List.of())));
        assertThat(run.exitStatus()).isEqualTo(1);
        assertThat(run.notes())
                .contains(
                        "The baseline was not updated, since this run proves nothing.",
                        "The baseline has nothing for 'a' (process).");
        assertThat(file).doesNotExist();
    }

    @Test
    void anUpdateThatCannotBeWrittenFailsTheRun() throws IOException {
        Files.writeString(folder.resolve(".known.json.lock"), "stale");
        Run run = open(folder.resolve("known.json"), Isolation.PROCESS, true)
                .apply(Runs.of(List.of(Runs.result("env.a", Verdict.HELD))));
        assertThat(run.exitStatus()).isEqualTo(3);
        assertThat(run.losses().get(0).message()).contains("is in the way");
    }

    @Test
    void aBaselineThatVanishedOrRepeatsItselfIsRefused() throws IOException {
        String entry = "{\"target\": \"a\", \"check\": \"env.a\", \"route\": \"shell\", \"verdict\": \"%s\"}";
        Path file = Files.writeString(
                folder.resolve("known.json"),
                "{\"format\": 1, \"baseline\": [" + entry.formatted("held") + "," + entry.formatted("breached") + "]}");
        assertThatThrownBy(() -> Baseline.read(file)).hasMessageContaining("entry 2 repeats env.a shell of 'a'");
        assertThatThrownBy(() -> Baseline.read(folder.resolve("gone"))).hasMessageContaining("no such file");
        assertThat(BaselineFile.open(Optional.empty(), Optional.empty(), false, ""))
                .isEmpty();
    }

    @Test
    void anUpdateNeedsANameAndAnythingElseAFile() {
        assertThatThrownBy(() -> BaselineFile.open(Optional.empty(), Optional.empty(), true, ""))
                .hasMessageContaining("needs a baseline file");
        assertThatThrownBy(() -> open(folder.resolve("gone"), Isolation.PROCESS, false))
                .hasMessageContaining("no such baseline");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                  | is not a baseline
            {"format": 1, "baseline": [                         | line 1: not valid JSON
            {"format": 1, "format": 1, "baseline": []}          | Duplicate field
            {"format": 1, "baseline": []} {}                    | not valid JSON
            {"format": 2, "entries": {}}                        | has format 2, and this release reads format 1
            {"format": 1, "results": []}                        | is not a baseline
            {"format": 1, "baseline": [], "owner": "x"}         | unknown key 'owner'
            {"format": 1, "baseline": [7]}                      | entry 1 needs the text "target"
            {"format": 1, "baseline": [{"target": "a", "check": "b", "route": "shell", "verdict": "fine"}]} | the verdict 'fine'
            {"format": 1, "baseline": [{"isolaton": "process"}]} | entry 1 has the unknown key 'isolaton'
            {"format": 0, "baseline": []} | is not a baseline
            {"format": 1.5, "baseline": []} | is not a baseline
            {"format": 2.5, "baseline": []} | is not a baseline
            {"format": 1, "baseline": [{"target": ""}]} | entry 1 needs the text "target"
            """)
    void aBadBaselineIsRefused(String content, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("known.json"), content);
        assertThatThrownBy(() -> open(file, Isolation.PROCESS, true)).hasMessageContainingAll(file.toString(), cause);
    }

    @Test
    void sizeAndNestingAreBounded() throws IOException {
        Path large = Files.write(folder.resolve("large.json"), new byte[(16 << 20) + 1]);
        Path deep = Files.writeString(folder.resolve("deep.json"), "[".repeat(5000));
        assertThatThrownBy(() -> Baseline.read(large)).hasMessageContaining("larger than 16 MiB");
        assertThatThrownBy(() -> Baseline.read(deep)).hasMessageContaining("nesting depth");
    }

    private static BaselineFile open(Path file, Isolation isolation, boolean updating) {
        return BaselineFile.open(Optional.of(file), Optional.of(isolation), updating, "--update")
                .orElseThrow();
    }
}
