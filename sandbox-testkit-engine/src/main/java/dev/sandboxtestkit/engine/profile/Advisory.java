package dev.sandboxtestkit.engine.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.artifact.versioning.ComparableVersion;

/**
 * A published flaw of an engine.
 *
 * @param fixedOn when the fix was released or, where that is not on record, when the advisory was published
 * @param ranges the affected versions; empty where the record gives none
 */
record Advisory(
        String id,
        LocalDate published,
        LocalDate fixedOn,
        String kind,
        String summary,
        String source,
        List<Range> ranges) {

    /** From {@code introduced}, up to {@code fixed} or through {@code lastAffected}. An empty text is no limit. */
    record Range(String introduced, String fixed, String lastAffected) {

        boolean holds(String version) {
            return (introduced.isEmpty() || compare(version, introduced) >= 0)
                    && (fixed.isEmpty() || compare(version, fixed) < 0)
                    && (lastAffected.isEmpty() || compare(version, lastAffected) <= 0);
        }

        private static int compare(String first, String second) {
            return new ComparableVersion(first.replaceFirst("^v", ""))
                    .compareTo(new ComparableVersion(second.replaceFirst("^v", "")));
        }
    }

    /** Reads an entry of the bundled data. */
    static Advisory bundled(JsonNode entry) {
        List<Range> ranges = new ArrayList<>();
        entry.path("ranges")
                .forEach(range -> ranges.add(new Range(
                        range.path("introduced").asText(),
                        range.path("fixed").asText(),
                        range.path("lastAffected").asText())));
        LocalDate published = LocalDate.parse(entry.path("published").asText());
        return new Advisory(
                entry.path("id").asText(),
                published,
                LocalDate.parse(entry.path("fixReleased").asText(published.toString())),
                entry.path("kind").asText(),
                entry.path("summary").asText(),
                entry.path("source").asText(),
                ranges);
    }

    /**
     * Reads an OSV file, all of whose packages are taken to be the engine. A withdrawn record gives nothing.
     *
     * @throws BadInput if it is not one
     */
    static Optional<Advisory> osv(Path file) {
        try {
            JsonNode record = Json.readStrictly(Files.readAllBytes(file));
            if (!record.has("id") || !record.has("affected")) {
                throw new IOException("it has no 'id' or no 'affected'");
            }
            List<Range> ranges = new ArrayList<>();
            for (JsonNode affected : record.path("affected")) {
                affected.path("versions")
                        .forEach(version -> ranges.add(new Range(version.asText(), "", version.asText())));
                affected.path("ranges").forEach(range -> addRanges(range, ranges));
            }
            LocalDate published = LocalDate.parse(record.path("published")
                    .asText(record.path("modified").asText())
                    .replaceFirst("T.*", ""));
            return record.has("withdrawn")
                    ? Optional.empty()
                    : Optional.of(new Advisory(
                            record.path("id").asText(),
                            published,
                            published,
                            "unclassified",
                            record.path("summary").asText(),
                            String.valueOf(file.getFileName()),
                            ranges));
        } catch (IOException | java.time.format.DateTimeParseException e) {
            throw new BadInput(file + ": not an OSV record: " + Text.head(Text.message(e), 200));
        }
    }

    boolean affects(String version) {
        return ranges.stream().anyMatch(range -> range.holds(version));
    }

    /** A git range names commits, which cannot be compared with a version. */
    private static void addRanges(JsonNode range, List<Range> ranges) {
        for (JsonNode event : range.path("type").asText().equals("GIT") ? List.<JsonNode>of() : range.path("events")) {
            if (event.has("introduced")) {
                ranges.add(new Range(event.get("introduced").asText(), "", ""));
            } else if (!ranges.isEmpty() && !event.has("limit")) {
                Range open = ranges.remove(ranges.size() - 1);
                ranges.add(new Range(
                        open.introduced(),
                        event.path("fixed").asText(),
                        event.path("last_affected").asText()));
            }
        }
    }
}
