package dev.sandboxtestkit.engine.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sandboxtestkit.api.Target;
import dev.sandboxtestkit.engine.target.TargetSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostureTest {

    private static final LocalDate TODAY = LocalDate.of(2026, 12, 25);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1.1.11, true", "1.1.12, false", "1.0.0-rc93, true", "1.0.0-rc92, false"})
    void aVersionIsAffectedFromItsIntroductionUpToItsFix(String version, boolean affected) {
        assertThat(posture("runc", version).affecting().orElseThrow().stream()
                        .anyMatch(advisory -> advisory.id().equals("CVE-2024-21626")))
                .isEqualTo(affected);
    }

    @Test
    void noAdvisoriesAndNoFuzzingIsUnmeasuredAndNotSafe() {
        Posture posture = posture("libkrun", "1.9.0");

        assertThat(posture.lag()).isEmpty();
        assertThat(posture.measurements().get(0).summary()).startsWith("unmeasured");
    }

    @ParameterizedTest
    @CsvSource({"1.9, 0", "2.0, 24", "2.10, 0"})
    void aUsersOsvFileCountsForAnEngineThatIsNotOnRecord(String version, int lag) throws IOException {
        Path osv = Files.writeString(folder.resolve("a.json"), """
                \uFEFF{"id": "ACME-1", "published": "2026-12-01T00:00:00Z",
                 "affected": [{"ranges": [{"type": "SEMVER", "events": [{"introduced": "2.0"}, {"fixed": "2.4"}]}]}]}
                """);

        assertThat(posture("acme", version, osv).lag()).contains(lag);
    }

    @Test
    void anUnknownEngineAndABrokenOsvFileAreRefused() throws IOException {
        Path broken = Files.writeString(folder.resolve("b.json"), "{}");

        assertThatThrownBy(() -> posture("acme", "1")).hasMessageContainingAll("no record of", "runc");
        assertThatThrownBy(() -> posture("runc", "1", broken)).hasMessageContaining("b.json: not an OSV record");
    }

    @ParameterizedTest
    @ValueSource(strings = {"runc", "crun", "gvisor", "firecracker", "cloud-hypervisor", "qemu", "kata", "bubblewrap"})
    void everyAdvisoryHasASource(String engine) {
        assertThat(posture(engine, "1").advisories())
                .isNotEmpty()
                .allSatisfy(advisory -> assertThat(advisory.source()).startsWith("https://"));
    }

    private static Posture posture(String engine, String version, Path... osv) {
        return Posture.of(TargetSpec.of(Target.named("t").engine(engine, version, osv)), TODAY);
    }
}
