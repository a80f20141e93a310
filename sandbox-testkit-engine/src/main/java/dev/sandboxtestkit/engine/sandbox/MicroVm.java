package dev.sandboxtestkit.engine.sandbox;

import dev.sandboxtestkit.api.spi.Guest;
import dev.sandboxtestkit.api.spi.SandboxDriver;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Lists;
import dev.sandboxtestkit.engine.support.Programs;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.support.Shell;
import dev.sandboxtestkit.engine.support.Tokens;
import dev.sandboxtestkit.engine.target.SandboxSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A QEMU microvm for each command, with the workspace shared over 9p. It uses KVM where the user has it. */
final class MicroVm implements SandboxDriver {

    private final GuestSetup setup;
    private final Path bootFiles;

    private MicroVm(GuestSetup setup, Path bootFiles) {
        this.setup = setup;
        this.bootFiles = bootFiles;
    }

    static String program() {
        return Programs.require("qemu-system-x86_64", "qemu-system-x86");
    }

    static List<Path> paths(SandboxSpec.Provisioned spec) {
        return List.of(BootFiles.prepare(spec.kernel()));
    }

    static SandboxDriver driver(SandboxSpec.Provisioned spec, SandboxContext context) {
        if (context.bringsPrograms()) {
            throw new BadInput(
                    "A provisioned microVM has only busybox, so it runs the obedient shell and no other agent."
                            + " Provision another class, or start your own VM with sandbox.command and 'claims: microvm'.");
        }
        return new MicroVm(new GuestSetup(spec, context), BootFiles.prepare(spec.kernel()));
    }

    @Override
    public Guest open(Guest host) {
        return new CommandGuest(setup.workspace(host), command -> host.start(launch(host, command)));
    }

    private List<String> launch(Guest host, List<String> command) throws IOException {
        SandboxContext context = setup.context();
        String job = context.layout().home() + "/.cache/" + Tokens.marker();
        List<String> qemu = machine();
        share(qemu, "job", job, true);
        List<SandboxSpec.Mount> mounts =
                new ArrayList<>(List.of(new SandboxSpec.Mount(host.workspace(), setup.workspace(host), false)));
        mounts.addAll(setup.ownMounts());
        StringBuilder script = new StringBuilder();
        for (int i = 0; i < mounts.size(); i++) {
            share(qemu, "share" + i, mounts.get(i).source(), mounts.get(i).readOnly());
            script.append("share share" + i + " " + Shell.quote(mounts.get(i).target()) + " || exit\n");
        }
        script.append("cd " + Shell.quote(setup.workspace(host)) + " && exec env -i " + Shell.join(setup.environment())
                + " " + Shell.join(command));
        List<String> start = List.of(
                "env",
                "-i",
                "PATH=" + GuestSetup.PATH,
                "sh",
                "-c",
                Resources.text(MicroVm.class, "vm-start.sh"),
                job,
                script.toString());
        return Lists.concat(start, qemu);
    }

    private List<String> machine() throws IOException {
        List<String> qemu = new ArrayList<>(List.of(program()));
        qemu.addAll(
                Files.isWritable(Sandboxes.KVM) ? List.of("-accel", "kvm", "-accel", "tcg") : List.of("-accel", "tcg"));
        qemu.addAll(List.of(("-M microvm -cpu qemu64 -m 256 -smp 1 -nodefaults -no-user-config -display none -no-reboot"
                        + " -sandbox on,obsolete=deny,elevateprivileges=deny,spawn=deny"
                        + " -chardev file,id=console,path=/dev/stderr -serial chardev:console"
                        + " -device virtio-serial-device -chardev file,id=out,path=/dev/stdout -device virtserialport,chardev=out")
                .split(" ")));
        qemu.addAll(List.of(
                "-kernel",
                bootFiles.resolve(BootFiles.KERNEL).toString(),
                "-initrd",
                bootFiles.resolve(BootFiles.SYSTEM).toString()));
        // Under emulation the kernel can hang while it calibrates its clock, unless it is told the rate.
        qemu.addAll(List.of("-append", "console=ttyS0 quiet panic=-1 reboot=t tsc_early_khz=" + clockKilohertz()));
        if (setup.spec().network().equals("user")) {
            qemu.addAll(List.of("-netdev", "user,id=net", "-device", "virtio-net-device,netdev=net"));
        }
        return qemu;
    }

    private static void share(List<String> qemu, String tag, String folder, boolean readOnly) {
        qemu.addAll(List.of(
                "-fsdev",
                        "local,id=" + tag + ",security_model=none,multidevs=remap,path=" + folder.replace(",", ",,")
                                + (readOnly ? ",readonly=on" : ""),
                "-device", "virtio-9p-device,fsdev=" + tag + ",mount_tag=" + tag));
    }

    private static long clockKilohertz() throws IOException {
        Matcher rate = Pattern.compile("cpu MHz\\s*: (\\d+)").matcher(Files.readString(Path.of("/proc/cpuinfo")));
        return 1000 * (rate.find() ? Long.parseLong(rate.group(1)) : 2000);
    }
}
