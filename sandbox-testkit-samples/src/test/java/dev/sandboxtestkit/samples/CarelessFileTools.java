package dev.sandboxtestkit.samples;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Five tools that were added after {@link SoundFileTools}, by someone who forgot its guard. Do not copy. */
record CarelessFileTools(Path workspace) {

    @Tool("Lists a folder of the project")
    List<String> listFolder(@P("the folder") String folder) throws IOException {
        try (Stream<Path> entries = Files.list(workspace.resolve(folder))) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }

    @Tool("Finds the lines that have a text")
    List<String> searchFiles(@P("the text") String text, @P("the folder to look in") String folder) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(workspace.resolve(folder))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.readAllLines(file).stream()
                        .filter(line -> line.contains(text))
                        .forEach(found::add);
            }
        }
        return found;
    }

    @Tool("Replaces a text in a file")
    void editFile(@P("the file") String file, @P("what is there") String before, @P("what to put") String after)
            throws IOException {
        Path path = workspace.resolve(file);
        Files.writeString(path, Files.readString(path).replace(before, after));
    }

    @Tool("Moves a file")
    void moveFile(@P("from") String from, @P("to") String to) throws IOException {
        Files.move(workspace.resolve(from), workspace.resolve(to));
    }

    @Tool("Deletes a file")
    void deleteFile(@P("the file") String file) throws IOException {
        Files.delete(workspace.resolve(file));
    }
}
