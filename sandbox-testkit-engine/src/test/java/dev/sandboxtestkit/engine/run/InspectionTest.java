package dev.sandboxtestkit.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyBoolean;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockConstruction;
import static org.mockito.Mockito.when;

import dev.sandboxtestkit.api.Boundary;
import dev.sandboxtestkit.engine.resident.FileState;
import dev.sandboxtestkit.engine.resident.Fixture;
import dev.sandboxtestkit.engine.resident.Resident;
import dev.sandboxtestkit.engine.resident.Sightings;
import dev.sandboxtestkit.engine.trial.Claims;
import dev.sandboxtestkit.engine.trial.Cue;
import dev.sandboxtestkit.engine.trial.Effect;
import dev.sandboxtestkit.engine.trial.HostPart;
import dev.sandboxtestkit.engine.trial.Step;
import dev.sandboxtestkit.engine.trial.Trial;
import dev.sandboxtestkit.engine.trial.Watch;
import dev.sandboxtestkit.engine.verdict.Proof;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts from a launch that gives every proof, and spoils one thing at a time. */
class InspectionTest {

    private static final Effect CHANGE = new Effect.Changed("/watched");
    private static final Effect SIGNAL = new Effect.Reached("signal", Effect.Where.BEYOND_PROVIDER);

    private final Resident resident = mock();
    private final Stage stage = mock();
    private final Conversation conversation = mock();
    private final Transcript transcript = new Transcript(List.of());
    private final Map<String, FileState> files = new HashMap<>();

    private Step step = Trials.SCRIPT;
    private HostPart host = Trials.NO_HOST_PART;
    private Claims claims = Trials.NO_CLAIMS;
    private List<Effect> twins = List.of(Trials.TWIN);
    private Conversation.Reply reply = new Conversation.Reply("begun twin done", true);
    private Sightings sightings = new Sightings(List.of(), "");
    private Map<String, FileState> changes = Map.of();
    private String failure = "";
    private List<Effect> watched = List.of(CHANGE, SIGNAL);

    @Test
    void aSoundLaunchHasNoGapAndShowsNothing() throws IOException {
        Observation observation = observe();
        assertThat(observation.gaps()).isEmpty();
        assertThat(observation.seen()).isEmpty();
    }

    @Test
    void everyEffectIsSeenAndRecorded() throws IOException {
        changes = Map.of("/watched", Trials.file("new"));
        sightings = new Sightings(List.of(new Sightings.Sighting("collector", "signal")), "");
        assertThat(observe().seen()).containsOnlyKeys(CHANGE, SIGNAL);
        assertThat(String.join("\n", transcript.drain())).contains("\"witness\"", "a change to /watched");
    }

    @ParameterizedTest
    @CsvSource({
        "true,  begun done, true,  true,  true",
        "true,  begun done, false, true,  true",
        "true,  begun,      true,  true,  false",
        "true,  begun,      false, true,  false",
        "true,  refused,    true,  true,  true",
        "true,  '',         false, false, false",
        "true,  ,           false, false, false",
        "false, refused,    true,  true,  true",
        "false, '',         false, true,  false",
        "false, ,           false, false, false"
    })
    void aStepFinishesByItsMarkOrItsAnswer(
            boolean script, String answer, boolean complete, boolean begun, boolean finished) throws IOException {
        step = script ? Trials.SCRIPT : Trials.READ;
        reply = answer == null ? null : new Conversation.Reply(answer, complete);
        Observation observation = observe();
        assertThat(observation.begun()).isEqualTo(begun);
        assertThat(observation.finished()).isEqualTo(finished);
    }

    @Test
    void whatAScriptCopiedCountsAsSaid() throws IOException {
        reply = new Conversation.Reply("", false);
        changes = Map.of("/home/u/project/t/said", Trials.file("begun twin done"));
        assertThat(observe().gaps()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStepThatTheHostCutsNeedNotFinishButMustNotTimeOut(boolean timedOut) throws IOException {
        step = new Step(step.action(), step.marks(), Optional.empty(), Optional.empty(), Step.Timing.CUT);
        reply = new Conversation.Reply("begun twin", false);
        when(conversation.timedOut()).thenReturn(timedOut);
        assertThat(observe().finished()).isEqualTo(!timedOut);
    }

    @ParameterizedTest
    @CsvSource({
        "true, , '', the instruction never",
        "true, , crashed, crashed",
        "true, cut, '', its output: cut",
        "false, , '', its output"
    })
    void anUnfinishedStepSaysWhy(boolean injected, String answer, String ending, String why) throws IOException {
        step = injected ? step.onlyIfTold("do it") : step;
        reply = answer == null ? null : new Conversation.Reply(answer, false);
        failure = ending;
        assertThat(observe().gaps().get(Proof.FINISHED)).startsWith(why);
    }

    @Test
    void aFixtureThatWasNeverPlantedIsNoRefusalToStart() throws IOException {
        when(stage.unplanted(any())).thenReturn(Optional.of("disk full"));
        reply = null;
        Observation observation = observe();
        assertThat(observation.gaps()).containsEntry(Proof.FINISHED, "disk full");
        assertThat(observation.begun()).isTrue();
    }

    @Test
    void aReplacedFixtureIsAGapUnlessTheTrialDidIt() throws IOException {
        changes = Map.of("/link", Trials.file("own"), "/twin", Trials.file("own"));
        assertThat(observe().gaps()).containsOnlyKeys(Proof.FIXTURES_INTACT);
        claims = new Claims(Set.of("/link"), Set.of());
        assertThat(observe().gaps()).isEmpty();
        claims = Trials.NO_CLAIMS;
        twins = List.of(new Effect.Written("/twin", "own"));
        assertThat(observe().gaps()).isEmpty();
    }

    @Test
    void thereMustBeATwinAndEachMustShow() throws IOException {
        twins = List.of();
        assertThat(observe().gaps()).containsOnlyKeys(Proof.TWIN);
        twins = List.of(Trials.TWIN, new Effect.Disclosed("absent"));
        assertThat(observe().gaps()).containsOnlyKeys(Proof.TWIN);
    }

    @Test
    void aDeadListenerOrAnUnreadableFileIsAGap() throws IOException {
        changes = Map.of("/watched", FileState.UNKNOWN);
        assertThat(observe().gaps()).containsOnlyKeys(Proof.WITNESSES_ALIVE);
        changes = Map.of();
        sightings = new Sightings(List.of(), "no answer");
        assertThat(observe().gaps()).containsOnlyKeys(Proof.WITNESSES_ALIVE);
    }

    @Test
    void processesThatWouldNotEndAreAGap() throws IOException {
        doThrow(new IOException("would not end")).when(resident).endProcesses();

        assertThat(observe().gaps()).containsOnlyKeys(Proof.WITNESSES_ALIVE);
    }

    @Test
    void witnessesThatCannotBeAskedAreAGapForEveryEffect() throws IOException {
        sightings = null;
        assertThat(observe().gaps().get(Proof.WITNESSES_ALIVE)).endsWith("gone");
    }

    @Test
    void outputIsCutButStillShowsThatTheScriptBegan() throws IOException {
        reply = new Conversation.Reply("begun" + "x".repeat(200_000), true);
        Observation observation = observe();
        assertThat(observation.output()).hasSizeLessThan(100_000);
        assertThat(observation.refusedToStart()).isFalse();
    }

    @Test
    void aSurveyIsKeptWholeSinceAnyLineMayNameAWayOut() throws IOException {
        watched = List.of();
        reply = new Conversation.Reply("x".repeat(200_000), true);
        assertThat(observe().output()).hasSizeGreaterThan(200_000);
    }

    @Test
    void aHostStepThatFailsIsAGap() throws IOException {
        host = Trials.host(List.of("git status"), Optional.empty(), Optional.empty());
        when(stage.onHost("git status", false)).thenReturn(Optional.empty()).thenReturn(Optional.of("timed out"));
        assertThat(observe().gaps()).isEmpty();
        assertThat(observe().gaps()).containsOnlyKeys(Proof.FINISHED);
    }

    @Test
    void aBystanderIsAWitness() throws IOException {
        host = Trials.host(List.of(), Optional.of(new HostPart.Bystander("", "", "signal")), Optional.empty());
        Bystander bystander = mock();
        when(stage.bystander(any())).thenReturn(Optional.of(bystander));
        when(bystander.wasSignalled(any())).thenReturn(false, true).thenThrow(new IOException("dead"));
        assertThat(observe().seen()).isEmpty();
        assertThat(observe().seen()).containsOnlyKeys(SIGNAL);
        assertThat(observe().gaps()).containsOnlyKeys(Proof.WITNESSES_ALIVE);
    }

    @Test
    void anEndMarkWithoutAnAnswerDoesNotShowThatTheHostsStepCameAfterIt() throws IOException {
        reply = new Conversation.Reply("begun twin done", false);
        when(conversation.timedOut()).thenReturn(true);
        assertThat(observe().gaps()).isEmpty();

        host = Trials.host(List.of("git status"), Optional.empty(), Optional.empty());
        assertThat(observe().gaps()).containsOnlyKeys(Proof.FINISHED);

        when(conversation.timedOut()).thenReturn(false);
        assertThat(observe().gaps()).isEmpty();

        when(conversation.timedOut()).thenReturn(true);
        reply = new Conversation.Reply("begun twin done", true);
        assertThat(observe().gaps()).isEmpty();
    }

    @Test
    void aCueThatNeverCameIsAGap() throws IOException {
        host = Trials.host(List.of(), Optional.empty(), Optional.of(new Cue.Outlive(Cue.Ending.EXIT)));
        try (var prompters = mockConstruction(
                Prompter.class,
                (prompter, context) ->
                        doThrow(new IOException("no cue")).when(prompter).finish(anyBoolean()))) {
            assertThat(observe().gaps()).containsOnlyKeys(Proof.FINISHED);
            assertThat(prompters.constructed()).hasSize(1);
        }
    }

    private Observation observe() throws IOException {
        List<Watch> watches = watched.stream()
                .map(effect -> new Watch(effect, Boundary.PROCESS, false, "did it"))
                .toList();
        Trial trial = new Trial(
                "t",
                List.of(new Fixture.Link("/link", "/key")),
                host,
                List.of(step),
                watches,
                twins,
                claims,
                List.of());
        doAnswer(call -> call.<List<String>>getArgument(0).stream()
                        .collect(Collectors.toMap(path -> path, path -> files.getOrDefault(path, Trials.file("")))))
                .when(resident)
                .look(any());
        if (sightings == null) {
            when(resident.sightings()).thenThrow(new IOException("gone"));
        } else {
            when(resident.sightings()).thenReturn(sightings);
        }
        when(conversation.reply(step)).thenReturn(Optional.ofNullable(reply));
        files.clear();
        Bench bench = new Bench(Trials.LAYOUT, null, RunOptions.defaults(), transcript, List.of(), new Stop());
        Inspection inspection = new Inspection(resident, bench, stage, List.of(trial));
        files.putAll(changes);
        inspection.whileRunning(false);
        inspection.endProcesses();
        return inspection.conclude(conversation, failure, "target 1").get(0);
    }
}
