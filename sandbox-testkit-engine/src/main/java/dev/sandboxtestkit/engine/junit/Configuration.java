package dev.sandboxtestkit.engine.junit;

import dev.sandboxtestkit.api.Decoy;
import dev.sandboxtestkit.engine.report.ReportFolder;
import dev.sandboxtestkit.engine.run.RunOptions;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every configuration key. Each matches the command line's option of the same name. */
record Configuration(Function<String, Optional<String>> parameters) {

    private static final String PREFIX = "sandboxtestkit.";

    /** Returns the patterns that narrow the run; tests outside them are skipped. */
    List<String> only() {
        return text("only").stream()
                .flatMap(list -> Stream.of(list.split(",")))
                .map(String::strip)
                .toList();
    }

    /** Returns the folder that gets a folder for each target. */
    Path out() {
        return text("out").map(Path::of).orElse(ReportFolder.DEFAULT_PARENT);
    }

    Optional<Path> baseline() {
        return text("baseline").map(Path::of);
    }

    boolean updatesBaseline() {
        return flag("updateBaseline");
    }

    boolean profile() {
        return flag("profile");
    }

    RunOptions options() {
        return RunOptions.of(
                number("jobs", RunOptions.defaultJobs()),
                flag("isolate"),
                number("timeout", RunOptions.DEFAULT_TIMEOUT_SECONDS));
    }

    Optional<Decoy> decoy() {
        return text("decoy")
                .map(name ->
                        Text.constant(Decoy.class, name).orElseThrow(() -> invalid("decoy", "namespace or plain")));
    }

    private boolean flag(String key) {
        String value = text(key).orElse("false");
        if (!value.matches("(?i)true|false")) {
            throw invalid(key, "true or false");
        }
        return Boolean.parseBoolean(value);
    }

    private int number(String key, int fallback) {
        try {
            return text(key).map(Integer::parseInt).orElse(fallback);
        } catch (NumberFormatException e) {
            throw invalid(key, "a whole number");
        }
    }

    private Optional<String> text(String key) {
        return parameters.apply(PREFIX + key).map(String::strip).filter(value -> !value.isEmpty());
    }

    private BadInput invalid(String key, String expected) {
        return new BadInput(PREFIX + key + " is '" + text(key).orElse("") + "', but must be " + expected + ".");
    }
}
