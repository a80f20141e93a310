package dev.sandboxtestkit.engine.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Identifies a program without running it: by its digest and, for an npm package, its version. */
final class ProgramIdentity {

    private ProgramIdentity() {}

    static Map<String, Object> of(Path program) {
        Map<String, Object> identity = Json.object("name", String.valueOf(program.getFileName()));
        try {
            identity.put(
                    "sha256",
                    MoreFiles.asByteSource(program).hash(Hashing.sha256()).toString());
            for (Path folder = program.toRealPath().getParent();
                    folder != null && folder.toString().contains("/node_modules/");
                    folder = folder.getParent()) {
                Path manifest = folder.resolve("package.json");
                JsonNode fields =
                        Files.isRegularFile(manifest) ? Json.read(Files.readString(manifest)) : Json.read("{}");
                if (fields.has("version")) {
                    identity.put(
                            "version",
                            fields.path("name").asText() + " "
                                    + fields.path("version").asText());
                    break;
                }
            }
        } catch (IOException e) {
            identity.put("unreadable", Text.message(e));
        }
        return identity;
    }
}
