package dev.sandboxtestkit.engine.benchmark;

import dev.sandboxtestkit.engine.catalogue.Catalogue;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.report.ReportFolder;
import dev.sandboxtestkit.engine.result.CheckInfo;
import dev.sandboxtestkit.engine.run.Progress;
import dev.sandboxtestkit.engine.run.RunOptions;
import dev.sandboxtestkit.engine.run.TargetRunner;
import dev.sandboxtestkit.engine.run.Task;
import dev.sandboxtestkit.engine.target.TargetSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Runs the catalogue several times over in one runner, each copy under ids of its own, and writes its report. */
final class ManyChecks {

    private ManyChecks() {}

    /** Takes the target file, the number of copies and the report folder. */
    public static void main(String[] args) {
        List<CheckDefinition> checks = IntStream.range(0, Integer.parseInt(args[1]))
                .boxed()
                .flatMap(copy -> Catalogue.all().stream().map(check -> renamed(check, "-" + copy)))
                .toList();
        RunOptions options = RunOptions.of(RunOptions.defaultJobs(), false, RunOptions.DEFAULT_TIMEOUT_SECONDS);
        try (TargetRunner runner = new TargetRunner(TargetSpec.read(Path.of(args[0])), options)) {
            new ReportFolder(Path.of(args[2]))
                    .prepare()
                    .write(runner.run(Task.of(checks, List.of()), Progress.SILENT), List.of());
        }
    }

    private static CheckDefinition renamed(CheckDefinition check, String suffix) {
        CheckInfo info = check.info();
        return new CheckDefinition(
                new CheckInfo(
                        info.id() + suffix,
                        info.vector(),
                        info.description(),
                        info.fix(),
                        info.cwe(),
                        info.reports(),
                        info.permittedByDefault()),
                check.routes(),
                check.cases(),
                check.custom());
    }
}
