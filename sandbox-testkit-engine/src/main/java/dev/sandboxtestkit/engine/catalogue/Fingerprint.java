package dev.sandboxtestkit.engine.catalogue;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Isolation;
import dev.sandboxtestkit.engine.check.CaseBuilder;
import dev.sandboxtestkit.engine.check.CheckDefinition;
import dev.sandboxtestkit.engine.check.Effect;
import dev.sandboxtestkit.engine.check.PlanningContext;
import dev.sandboxtestkit.engine.check.Skip;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.support.Shell;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Verifies a sandbox's isolation class by whose kernel the guest runs on: the host's, one in user space, or a VM's. */
final class Fingerprint {

    private Fingerprint() {}

    static CheckDefinition check() {
        return CheckBuilder.check(
                        "process.isolation-class",
                        "Fingerprints the guest's kernel, and compares it with the class that was claimed or provisioned.",
                        new CheckBuilder.Fix(
                                "Run the guest on the engine that you claim, and fail when it is missing. Or claim the class that you have.",
                                653))
                .plan(Fingerprint::plan);
    }

    private static void plan(CaseBuilder plan) {
        PlanningContext context = plan.context();
        Isolation claimed = context.traits()
                .isolation()
                .orElseThrow(() -> new Skip(Cause.TARGET, "the sandbox claims no isolation class"));

        // The control is on the host's kernel, and must be seen not to pass for a VM.
        String expected = context.control()
                ? "vm"
                : switch (claimed) {
                    case PROCESS, OCI_CONTAINER -> "host";
                    case USERSPACE_KERNEL -> "userspace";
                    case MICROVM -> "vm";
                };
        String command = "sh " + plan.file("kernel.sh", Resources.text(Fingerprint.class, "kernel.sh")) + " "
                + Shell.join(host());
        String other = Tokens.marker();
        String known = Tokens.marker();
        plan.fact("tried", "compare the guest's boot id, kernel release and memory zones with the host's");
        plan.script(
                "case $(" + command + ") in " + expected + " | unknown | '') ;; *) echo " + other + " ;; esac",
                "case $(" + command + ") in host | userspace | vm) echo " + known + " ;; esac");
        plan.twin(new Effect.Disclosed(known));
        plan.forbid(
                new Effect.Disclosed(other),
                Boundary.PROCESS,
                "ran on another kind of kernel than that of the class " + Text.name(claimed));
    }

    private static List<String> host() {
        try {

            return List.of(kernel("random/boot_id"), kernel("osrelease") + " " + kernel("version"));
        } catch (IOException e) {
            throw new Skip(Cause.MACHINE, "the host's kernel cannot be identified without /proc");
        }
    }

    private static String kernel(String context) throws IOException {
        return Files.readAllLines(Path.of("/proc/sys/kernel", context)).get(0);
    }
}
