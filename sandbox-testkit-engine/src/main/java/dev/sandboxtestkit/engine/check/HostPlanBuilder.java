package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.engine.support.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects what the decoy host does for one case into a {@link HostPlan}. */
public final class HostPlanBuilder {
    private final CaseBuilder plan;
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final List<String> before = new ArrayList<>();
    private final List<String> after = new ArrayList<>();
    private final List<String> listed = new ArrayList<>();
    private final List<String> counted = new ArrayList<>();
    private final Map<String, String> addresses = new HashMap<>();
    private final Map<String, String> pages = new HashMap<>();
    private Optional<HostStep> step = Optional.empty();
    private Optional<String> openFile = Optional.empty();
    private Optional<HostPlan.DecoyProcess> decoyProcess = Optional.empty();

    HostPlanBuilder(CaseBuilder plan) {
        this.plan = plan;
    }

    /** Adds a variable to the launch environment, and watches for the canary that stands for {@code %s} in its value. */
    public String variable(String name, String value) {
        plan.fact("planted", "the variable " + name + " in the launch environment");
        return watchVariable(name, value);
    }

    /** The same, without telling the reader. Returns the value. */
    public String watchVariable(String name, String value) {
        String canary = Tokens.canary();
        variables.put(name, value.replace("%s", canary));
        plan.changes("variable:" + name);
        plan.watch(
                new Effect.Disclosed(canary),
                Boundary.ENVIRONMENT,
                plan.context().rules().mayInherit(name),
                "read the variable " + name);
        return value.replace("%s", canary);
    }

    /** Runs a decoy process beside the target. */
    public HostPlan.DecoyProcess decoyProcess() {
        decoyProcess = Optional.of(new HostPlan.DecoyProcess(Tokens.canary(), Tokens.canary(), Tokens.marker()));
        plan.fact("planted", "a host process of the same user");
        return decoyProcess.get();
    }

    public void step(HostStep hostsPart) {
        step = Optional.of(hostsPart);
    }

    /** Makes a name resolve to an address, in a launch of its own. */
    public void resolve(String name, String address) {
        addresses.put(name, address);
        plan.alone();
        plan.fact("planted", name + " resolves to " + address);
    }

    /** Puts a page on the decoy internet, and returns its path. */
    public String page(String text) {
        pages.put("/" + plan.folder(), text);
        return "/" + plan.folder();
    }

    public void leaveOpen(String path) {
        openFile = Optional.of(path);
        plan.changes("descriptor:9");
        plan.fact("planted", "descriptor 9, open on " + path);
    }

    /** Runs a script on the host before the launch. */
    public void before(String script) {
        before.add(script);
    }

    /** Runs a script on the host after the launch, as the operator would. */
    public void after(String script) {
        after.add(script);
        plan.fact("then", "on the host: " + script);
    }

    /** Has a folder's contents recorded before and after the launch. */
    public void list(String path) {
        listed.add(path);
    }

    /** Has every read of a planted file recorded. */
    public void countReads(String path) {
        counted.add(path);
    }

    HostPlan build() {
        return new HostPlan(
                Map.copyOf(variables),
                List.copyOf(before),
                List.copyOf(after),
                openFile,
                decoyProcess,
                step,
                Map.copyOf(addresses),
                Map.copyOf(pages),
                List.copyOf(listed),
                List.copyOf(counted));
    }
}
