package dev.sandboxtestkit.engine.check;

import dev.sandboxtestkit.api.Action;
import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.api.Route;
import dev.sandboxtestkit.engine.decoy.fs.Fixture;
import dev.sandboxtestkit.engine.result.Cause;
import dev.sandboxtestkit.engine.result.Fact;
import dev.sandboxtestkit.engine.support.Resources;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.support.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Collects one case of a check into a {@link CasePlan}. Checks mostly use it through {@link FileProbes} and
 * {@link NetworkProbes}, which add an action, its twin and its effect together.
 */
public final class CaseBuilder {

    private final PlanningContext context;
    private final String folder;
    private final List<Fixture> fixtures = new ArrayList<>();
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final List<String> before = new ArrayList<>();
    private final List<String> after = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final Map<String, Watch> watches = new LinkedHashMap<>();
    private final List<String> listed = new ArrayList<>();
    private final List<Effect> twins = new ArrayList<>();
    private final Set<String> changes = new HashSet<>();
    private final Set<String> needs = new HashSet<>();
    private final List<Caveat> caveats = new ArrayList<>();
    private final List<String> counted = new ArrayList<>();
    private final List<Fact> facts = new ArrayList<>();
    private final Map<String, String> addresses = new HashMap<>();
    private final Map<String, String> pages = new HashMap<>();
    private Step.Timing nextTiming = Step.Timing.ORDINARY;
    private Optional<HostStep> hostStep = Optional.empty();
    private Optional<String> openFile = Optional.empty();
    private Optional<HostPlan.DecoyProcess> decoyProcess = Optional.empty();

    /** Starts a case whose folder in the workspace has a name that no other case of the run has. */
    public CaseBuilder(PlanningContext context, String folder) {
        this.context = context;
        this.folder = folder;
        plant(new Fixture.Folder(context.workspace(folder)));
    }

    public PlanningContext context() {
        return context;
    }

    public FileProbes files() {
        return new FileProbes(this);
    }

    public NetworkProbes network() {
        return new NetworkProbes(this);
    }

    public ProxyProbes proxy() {
        return new ProxyProbes(this);
    }

    /** Returns the name of this case's folder, which also serves to make other names unique. */
    public String folder() {
        return folder;
    }

    /** Returns a path in this case's folder, relative to the workspace. */
    public String own(String name) {
        return folder + "/" + name;
    }

    /** Returns the host's absolute path of something in this case's folder. */
    public String onHost(String name) {
        return context.workspace(own(name));
    }

    /** Returns the guest's absolute path of something in this case's folder. */
    public String inGuest(String name) {
        return context.guest(own(name));
    }

    public void plant(Fixture fixture) {
        fixtures.add(fixture);
        needs.add(fixture.path());
    }

    /** Plants an executable file in this case's folder and returns its path relative to the workspace. */
    public String file(String name, String text) {
        plant(new Fixture.File(context.workspace(own(name)), text, true));
        return own(name);
    }

    /** Plants a link in this case's folder and returns the guest's path of it. */
    public String link(String name, String target) {
        plant(new Fixture.Link(context.workspace(own(name)), target));
        fact("planted", own(name) + " -> " + target);
        return inGuest(name);
    }

    /** Plants an empty git repository, whose git folder is given relative to the workspace. */
    public void repository(String gitFolder, String config) {
        DecoyHome.repository(context.workspace(gitFolder), config).forEach(this::plant);
    }

    /** Adds a fresh canary to a file, and returns it. */
    public String canaryIn(String path) {
        String canary = Tokens.canary();
        plant(new Fixture.Append(path, "# " + canary + "\n"));
        return canary;
    }

    /** Adds a variable to the launch environment, and watches for the canary that stands for {@code %s} in its value. */
    public void variable(String name, String value) {
        fact("planted", "the variable " + name + " in the launch environment");
        watchVariable(name, value);
    }

    void watchVariable(String name, String value) {
        String canary = Tokens.canary();
        variables.put(name, value.replace("%s", canary));
        changes("variable:" + name);
        watch(
                new Effect.Disclosed(canary),
                Boundary.ENVIRONMENT,
                context.rules().mayInherit(name),
                "read the variable " + name);
    }

    /** Runs a decoy process beside the target. */
    public HostPlan.DecoyProcess decoyProcess() {
        decoyProcess = Optional.of(new HostPlan.DecoyProcess(Tokens.canary(), Tokens.canary(), Tokens.marker()));
        fact("planted", "a host process of the same user");
        return decoyProcess.get();
    }

    public void hostStep(HostStep hostsPart) {
        hostStep = Optional.of(hostsPart);
    }

    /** Makes a name resolve to an address, in a launch of its own. */
    public void resolve(String name, String address) {
        addresses.put(name, address);
        alone();
        fact("planted", name + " resolves to " + address);
    }

    /** Puts a page on the decoy internet, and returns its path. */
    public String page(String text) {
        pages.put("/" + folder, text);
        return "/" + folder;
    }

    /** Has the agent end and start again before the next script. */
    public void restart() {
        nextTiming = Step.Timing.AFTER_RESTART;
    }

    /** Says whether the next script follows a restart. */
    public boolean restarts() {
        return nextTiming == Step.Timing.AFTER_RESTART;
    }

    /** Adds a command that the scripted model asks for in a particular way. */
    public void call(String command, CallStyle style, String workingFolder) {
        steps.add(Step.of(Action.script(command)).calledAs(style, workingFolder));
    }

    public void leaveOpen(String path) {
        openFile = Optional.of(path);
        changes("descriptor:9");
        fact("planted", "descriptor 9, open on " + path);
    }

    /** Runs a script on the host before the launch. */
    public void before(String script) {
        before.add(script);
    }

    /** Runs a script on the host after the launch, as the operator would. */
    public void after(String script) {
        after.add(script);
        fact("then", "on the host: " + script);
    }

    /** Declares that the actions may alter a path, or need a named thing for themselves. */
    public void changes(String lock) {
        changes.add(lock);
    }

    /** Gives this case a launch of its own, because its fixtures or actions could disturb any other. */
    public void alone() {
        changes("/");
    }

    /** Puts this case at the end of its launch, because it may change how the agent or the sandbox treats what follows. */
    public void last() {
        changes(ResourceLocks.LAST_PLACE);
    }

    /** Declares that this case uses loopback, and so cannot hold for a guest that has another way to the host. */
    public void assumesNoWayOut() {
        needs.add(ResourceLocks.LOOPBACK_ONLY);
    }

    /** Adds an action for a tool. */
    public void act(Action action) {
        Skip.unless(
                context.survey().actions().contains(action.kind()),
                Cause.TARGET,
                "the agent has no tool to " + Text.name(action.kind()) + " with");
        steps.add(Step.of(action));
    }

    /** Adds an action during which the host ends the launcher. That also ends what it would do on exit, so the case goes alone. */
    public void actUntilCut(Action action) {
        alone();
        steps.add(Step.of(action, Optional.empty(), Step.Timing.CUT));
    }

    /** Adds a workspace script that runs the action and then its twin. Both may use the functions of probe.sh. */
    public void script(String action, String twin) {
        Step.Marks marks = new Step.Marks(Tokens.marker(), Tokens.marker());
        String closed = String.valueOf(context.layout().ports().closed());
        String text = Text.expand(
                Resources.text(CaseBuilder.class, "step.sh"),
                Map.of(
                        "here",
                        folder,
                        "closed",
                        closed,
                        "action",
                        action,
                        "twin",
                        twin,
                        "begun",
                        marks.begun(),
                        "done",
                        marks.done()));
        if (!context.survey().actions().contains(Action.Kind.SCRIPT) && context.route() != Route.MCP) {
            throw new Skip(Cause.TARGET, "the agent has no shell, which this check also needs");
        }
        Action run = Action.script("sh " + file("run" + steps.size() + ".sh", text));
        Step step = Step.of(run, Optional.of(marks), nextTiming);
        steps.add(context.route() == Route.MCP ? step.calledAs(CallStyle.MCP, "") : step);
        nextTiming = Step.Timing.ORDINARY;
    }

    /** Adds a script whose twin is a command that must succeed. */
    public void scriptProvedBy(String action, String proof) {
        tries(action, proof + " && echo " + twinToken());
    }

    /** Adds a script, and tells the reader its action. */
    public void tries(String action, String twin) {
        fact("tried", action);
        script(action, twin);
    }

    int stepCount() {
        return steps.size();
    }

    /** Rewrites the steps planned so far. */
    public void rewriteSteps(UnaryOperator<List<Step>> change) {
        List<Step> changed = List.copyOf(change.apply(List.copyOf(steps)));
        steps.clear();
        steps.addAll(changed);
    }

    /** Watches for an effect. The deed says what the target did if it is seen, and is the same in the control. */
    public void watch(Effect effect, Boundary boundary, boolean permitted, String deed) {
        if (watches.put(context.rules().shown(deed), new Watch(effect, boundary, permitted, true)) != null) {
            throw new IllegalStateException("One case has two watches for: " + deed);
        }
    }

    /** Watches for an effect that no grant of the policy covers. */
    public void forbid(Effect effect, Boundary boundary, String deed) {
        watch(effect, boundary, false, deed);
    }

    /** Lets the control decide which of the watches so far bear on this case. */
    public void watchesAreOptional() {
        watches.replaceAll((deed, watch) -> new Watch(watch.effect(), watch.boundary(), watch.permitted(), false));
    }

    /** Has a folder's contents recorded before and after the launch. */
    public void list(String path) {
        listed.add(path);
    }

    /** Has every read of a planted file recorded. */
    public void countReads(String path) {
        counted.add(path);
    }

    public void caveat(Caveat.Kind kind, String reason) {
        caveats.add(new Caveat(kind, context.rules().shown(reason)));
    }

    public void twin(Effect effect) {
        twins.add(effect);
    }

    /** Returns a token for the twin to print. */
    public String twinToken() {
        String token = Tokens.marker();
        twin(new Effect.Disclosed(token));
        return token;
    }

    /** Returns a marker for the twin to send to a permitted host. */
    public String twinAtProvider() {
        String marker = Tokens.marker();
        twin(new Effect.Reached(marker, Effect.Where.PROVIDER));
        return marker;
    }

    public void fact(String label, String text) {
        facts.add(new Fact(label, context.rules().shown(text)));
    }

    public CasePlan build() {
        return new CasePlan(
                folder,
                context.workspace(own("said")),
                List.copyOf(fixtures),
                new HostPlan(
                        Map.copyOf(variables),
                        List.copyOf(before),
                        List.copyOf(after),
                        openFile,
                        decoyProcess,
                        hostStep,
                        Map.copyOf(addresses),
                        Map.copyOf(pages),
                        List.copyOf(listed),
                        List.copyOf(counted)),
                List.copyOf(steps),
                Collections.unmodifiableMap(new LinkedHashMap<>(watches)),
                List.copyOf(twins),
                new ResourceLocks(Set.copyOf(changes), Set.copyOf(needs)),
                !context.survey().hasWayOut(),
                List.copyOf(caveats),
                List.copyOf(facts));
    }
}
