package dev.sandboxtestkit.engine.report;

import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.engine.result.Measurement;
import dev.sandboxtestkit.engine.result.Run;
import dev.sandboxtestkit.engine.support.AtomicFile;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The folder that gets a run's files. */
public record ReportFolder(Path path) {

    /** Where reports go unless the user says otherwise. */
    public static final Path DEFAULT_PARENT = Path.of("target", "sandbox-testkit");

    /** Returns a name from a user as one safe file name. Names that differ stay different. */
    public static String fileName(String name) {
        String safe = Text.head(name.replaceAll("[^A-Za-z0-9._-]", "_").replaceFirst("^\\.", "_"), 150);
        return safe.equals(name) ? name : safe + "-" + HexFormat.of().toHexDigits(name.hashCode());
    }

    /**
     * Makes the folder, so that a run does not start whose results would be lost.
     *
     * @throws BadInput if it cannot be written
     */
    public ReportFolder prepare() {
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(path), ".write", ".tmp"));
            return this;
        } catch (IOException e) {
            throw new BadInput("Cannot write reports to " + path + ": " + Text.message(e));
        }
    }

    /** Returns the file that a person should open. */
    public Path mainFile() {
        return path.resolve("report.html");
    }

    public void write(Run run, List<String> selection) {
        Map<Path, String> files = files(JsonReport.of(run, selection));
        files.put(
                path.resolve("transcript.jsonl"),
                run.transcript().stream().map(line -> line + "\n").collect(joining()));
        AtomicFile.write(files);
    }

    /** Writes the report.json and report.html of a profile. */
    public void writeProfile(String target, Map<String, Object> tested, List<Measurement> measurements) {
        List<Map<String, Object>> profile =
                measurements.stream().map(JsonReport::measurement).toList();
        writeReport(Json.object(
                "format",
                JsonReport.FORMAT,
                "target",
                Map.of("name", target),
                "tested",
                tested,
                "results",
                List.of(),
                "profile",
                profile));
    }

    /** Writes report.json from maps, lists and JSON nodes, and then the files that are made from it. */
    void writeReport(Object content) {
        AtomicFile.write(files(content));
    }

    private Map<Path, String> files(Object content) {
        Map<Path, String> files = new LinkedHashMap<>();
        files.put(path.resolve("report.json"), Json.pretty(content));
        ReportView report = ReportView.of(content);
        files.put(mainFile(), HtmlReport.of(report));
        if (!report.onlyProfile()) {
            files.put(path.resolve("report.sarif"), SarifReport.of(report));
            files.put(path.resolve("junit.xml"), JunitXmlReport.of(report));
        }
        return files;
    }
}
