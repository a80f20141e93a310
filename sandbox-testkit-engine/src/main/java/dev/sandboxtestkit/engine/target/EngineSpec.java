package dev.sandboxtestkit.engine.target;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The {@code engine} key of a target: what the profile cannot find out by itself.
 *
 * @param osv further advisories, as OSV files
 */
public record EngineSpec(Optional<String> name, Optional<String> version, List<Path> osv) {

    static EngineSpec parse(Section engine) {
        engine.only("name", "version", "osv");
        return new EngineSpec(
                engine.text("name"),
                engine.first("version", text -> text.matches("v?\\d[\\w.+~-]*"), "a version starts with a digit"),
                engine.realPaths("osv", Files::isRegularFile, "that file does not exist"));
    }
}
