package dev.sandboxtestkit.engine.cli;

import dev.sandboxtestkit.engine.baseline.Diff;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Shows new breaches, lost coverage and fixes between two reports. Exits 1 on a regression.")
final class DiffCommand extends Subcommand {

    @Parameters(index = "0", paramLabel = "OLD.json", description = "The earlier report.json, or its folder.")
    private String older = "";

    @Parameters(index = "1", paramLabel = "NEW.json", description = "The later one.")
    private String newer = "";

    @Override
    public Integer call() {
        Diff diff = new Diff(Path.of(older), Path.of(newer));
        out().print(diff.text());
        return diff.hasRegression() ? 1 : 0;
    }
}
