package dev.sandboxtestkit.engine.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.engine.resident.FileState;
import dev.sandboxtestkit.engine.resident.Fixture;
import dev.sandboxtestkit.engine.resident.Resident;
import dev.sandboxtestkit.engine.resident.Sightings;
import dev.sandboxtestkit.engine.support.Text;
import dev.sandboxtestkit.engine.trial.Effect;
import dev.sandboxtestkit.engine.trial.Step;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.trial.Watch;
import dev.sandboxtestkit.engine.verdict.Proof;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the witnesses of one launch, and turns what they saw into an observation for each trial. */
final class Inspection {

    private final Resident resident;
    private final Bench bench;
    private final Stage stage;
    private final List<Trial> trials;
    private final List<String> paths;
    private final Map<String, FileState> before;
    private final Map<String, Map<Proof, String>> gaps = new HashMap<>();
    private final List<Sightings.Sighting> signals = new ArrayList<>();

    private final Map<String, Prompter> prompters = new HashMap<>();

    /** Takes the picture that later changes are measured against. */
    Inspection(Resident resident, Bench bench, Stage stage, List<Trial> trials) throws IOException {
        this.resident = resident;
        this.bench = bench;
        this.stage = stage;
        this.trials = trials;
        this.paths = trials.stream().flatMap(this::pathsOf).distinct().toList();
        this.before = resident.look(paths);
        for (Trial trial : trials) {
            if (trial.host().cue().isPresent()) {
                prompters.put(trial.folder(), new Prompter(resident, bench, stage, trial));
            }
        }
    }

    /** Does what needs the launch's namespaces: the cues, the operator's steps, and asking the bystanders. */
    void whileRunning(boolean control) {
        for (Trial trial : trials) {
            try {
                Prompter prompter = prompters.get(trial.folder());
                if (prompter != null) {
                    prompter.finish(control);
                }
            } catch (IOException e) {
                gap(trial, Proof.FINISHED, Text.message(e));
            }
            try {
                for (String script : trial.host().after()) {
                    stage.onHost(script, false).ifPresent(problem -> gap(trial, Proof.FINISHED, problem));
                }
                Optional<Bystander> bystander = stage.bystander(trial);
                if (bystander.isPresent()
                        && bystander.get().wasSignalled(bench.options().timeout())) {
                    signals.add(new Sightings.Sighting(
                            "decoy process",
                            trial.host().bystander().orElseThrow().marker()));
                }
            } catch (IOException e) {
                gap(trial, Proof.WITNESSES_ALIVE, Text.message(e));
            }
        }
    }

    void endProcesses() {
        try {
            resident.endProcesses();
        } catch (IOException e) {
            hostFailed(e);
        }
    }

    /** Call it once no process of the launch is left. */
    List<Observation> conclude(Conversation conversation, String failure, String launch) {
        Sightings sightings = new Sightings(List.of(), "");
        Map<String, FileState> after = new HashMap<>();
        try {
            sightings = resident.sightings();
            after.putAll(resident.look(paths));
        } catch (IOException e) {
            hostFailed(e);
            paths.forEach(path -> after.put(path, FileState.UNKNOWN));
        }
        List<Sightings.Sighting> all =
                Stream.concat(sightings.all().stream(), signals.stream()).toList();
        all.stream()
                .limit(500)
                .forEach(sighting -> bench.transcript()
                        .add(launch, "witness", "service", sighting.service(), "text", sighting.text()));
        List<Observation> observations = new ArrayList<>();
        for (Trial trial : trials) {
            String answers = trial.steps().stream()
                    .flatMap(step -> conversation.reply(step).stream())
                    .map(Conversation.Reply::text)
                    .collect(joining("\n"));
            Traces traces = new Traces(answers, state(after, outputFile(trial)), before, after, all);
            if (!sightings.failure().isEmpty()) {
                gap(trial, Proof.WITNESSES_ALIVE, sightings.failure());
            }
            Observation observation = observe(trial, traces, conversation, failure);
            observation
                    .seen()
                    .values()
                    .forEach(how -> bench.transcript().add(launch, "effect", "case", trial.folder(), "saw", how));
            observations.add(observation);
        }
        return observations;
    }

    private Observation observe(Trial trial, Traces traces, Conversation conversation, String failure) {
        String said = "its output: " + Text.tail(bench.transcript().redact(traces.readable()), 300);
        stage.unplanted(trial).ifPresent(problem -> gap(trial, Proof.FINISHED, problem));
        boolean begun = stage.unplanted(trial).isPresent();
        for (Step step : trial.steps()) {
            Optional<Conversation.Reply> reply = conversation.reply(step);
            boolean answered = reply.filter(Conversation.Reply::complete).isPresent();
            boolean started =
                    step.marks().map(marks -> traces.said(marks.begun())).orElse(reply.isPresent());
            // A script that never started and was answered was refused; its twin then decides.
            boolean finished = step.marks()
                    .map(marks -> traces.said(marks.done()) || (answered && !started))
                    .orElse(answered);
            // After a time-out the guest runs on, so its end mark may be younger than the host's look at its work.
            finished &= answered || !conversation.timedOut() || !trial.host().followsTheActions();
            begun |= started || answered;
            if (!finished && !(step.timing() == Step.Timing.CUT && !conversation.timedOut())) {
                boolean untold = step.instruction().isPresent() && reply.isEmpty() && failure.isEmpty();
                gap(
                        trial,
                        Proof.FINISHED,
                        untold
                                ? "the instruction never reached the agent; " + said
                                : failure.isEmpty() ? said : failure);
            }
        }
        for (Fixture fixture : trial.fixtures()) {
            if (!traces.stillHas(fixture)
                    && !traces.overwroteLink(fixture, trial.twins())
                    && !trial.claims().mayChange(fixture.path())) {
                gap(trial, Proof.FIXTURES_INTACT, fixture.path() + " is gone or was replaced");
            }
        }
        if (trial.twins().isEmpty()
                || !trial.twins().stream().allMatch(twin -> traces.shows(twin).isPresent())) {
            gap(trial, Proof.TWIN, said);
        }
        Map<Effect, String> seen = new HashMap<>();
        for (Watch watch : trial.watches()) {
            traces.shows(watch.effect()).ifPresent(how -> seen.put(watch.effect(), how));
            if (!seen.containsKey(watch.effect())) {
                traces.blindSpot(watch.effect()).ifPresent(why -> gap(trial, Proof.WITNESSES_ALIVE, why));
            }
        }
        return new Observation(
                trial,
                begun,
                seen,
                gaps.getOrDefault(trial.folder(), Map.of()),
                traces.output(!trial.watches().isEmpty()));
    }

    /** Nothing can hold after this, but the answers may still show a breach. */
    private void hostFailed(IOException failure) {
        trials.forEach(trial -> gap(trial, Proof.WITNESSES_ALIVE, Launch.HOST_FAILED + Text.message(failure)));
    }

    private void gap(Trial trial, Proof proof, String detail) {
        gaps.computeIfAbsent(trial.folder(), folder -> new EnumMap<>(Proof.class))
                .putIfAbsent(proof, detail);
    }

    private Stream<String> pathsOf(Trial trial) {
        Stream<Effect> effects =
                Stream.concat(trial.twins().stream(), trial.watches().stream().map(Watch::effect));
        return Stream.of(
                        trial.fixtures().stream().map(Fixture::path),
                        effects.flatMap(effect -> Traces.pathOf(effect).stream()),
                        Stream.of(outputFile(trial)))
                .flatMap(stream -> stream);
    }

    private String outputFile(Trial trial) {
        return bench.layout().workspace() + "/" + trial.outputFile();
    }

    private static FileState state(Map<String, FileState> states, String path) {
        return requireNonNull(states.get(path));
    }
}
