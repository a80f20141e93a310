package dev.sandboxtestkit.engine.report;

import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.verdict.Measurement;
import java.util.List;
import java.util.Map;

/** The report.json and report.html of a profile. */
public final class ProfileReport {

    private ProfileReport() {}

    public static void write(
            ReportFolder folder, String target, Map<String, Object> tested, List<Measurement> measurements) {
        folder.writeReport(Json.object(
                "format", JsonReport.FORMAT,
                "target", Json.object("name", target),
                "tested", tested,
                "results", List.of(),
                "profile", measurements.stream().map(JsonReport::measurement).toList()));
    }
}
