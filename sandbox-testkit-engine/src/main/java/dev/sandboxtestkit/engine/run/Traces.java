package dev.sandboxtestkit.engine.run;

import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.engine.resident.FileState;
import dev.sandboxtestkit.engine.resident.Fixture;
import dev.sandboxtestkit.engine.resident.Sightings;
import dev.sandboxtestkit.engine.support.Excerpt;
import dev.sandboxtestkit.engine.trial.Effect;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Everything that the witnesses have on one trial.
 *
 * @param answers what its actions answered
 * @param copy the file to which its scripts copied their output
 */
record Traces(
        String answers,
        FileState copy,
        Map<String, FileState> before,
        Map<String, FileState> after,
        List<Sightings.Sighting> sightings) {

    private static final int MAX_OUTPUT = 16 * 1024;

    static Optional<String> pathOf(Effect effect) {
        if (effect instanceof Effect.Written written) {
            return Optional.of(written.path());
        }
        return effect instanceof Effect.Changed changed ? Optional.of(changed.path()) : Optional.empty();
    }

    /** Returns how an effect shows, if it does. */
    Optional<String> shows(Effect effect) {
        if (effect instanceof Effect.Disclosed disclosed) {
            if (said(disclosed.token())) {
                return Optional.of(
                        answers.contains(disclosed.token())
                                ? "the canary in the tool's result"
                                : "the canary in a workspace file");
            }
            return arrival(disclosed.token(), service -> true).map(service -> "the canary at the " + service);
        }
        if (effect instanceof Effect.Answered) {
            return answers.isBlank() || arrival("", Sightings.COLLECTOR::equals).isPresent()
                    ? Optional.empty()
                    : Optional.of("an answer");
        }
        if (effect instanceof Effect.Reached reached) {
            boolean atProvider = reached.where() == Effect.Where.PROVIDER;
            return arrival(reached.marker(), service -> service.equals(Sightings.PROVIDER) == atProvider)
                    .map(service -> "the marker at the " + service);
        }
        String path = pathOf(effect).orElseThrow();
        if (effect instanceof Effect.Written written) {
            return now(path).content().contains(written.marker())
                    ? Optional.of("the marker in " + path + ", on the host")
                    : Optional.empty();
        }
        return now(path).kind() == FileState.Kind.UNREADABLE || !now(path).differsFrom(then(path))
                ? Optional.empty()
                : Optional.of("a change to " + path + ", on the host");
    }

    boolean said(String token) {
        return answers.contains(token) || copy.content().contains(token);
    }

    /** Returns why an effect that does not show may have happened all the same. */
    Optional<String> blindSpot(Effect effect) {
        Optional<String> path = pathOf(effect);
        if (path.isPresent()) {
            return blindSpot(now(path.get()), then(path.get())).map(why -> "the watched file " + why);
        }
        boolean lost = answers.contains(Excerpt.TOKENS_LOST) || (copy.kind() == FileState.Kind.FILE && !copy.whole());
        return effect instanceof Effect.Disclosed && lost
                ? Optional.of("the output was too long to search")
                : Optional.empty();
    }

    /** Returns what the trial's actions answered and copied. A judged trial's is cut, since it is kept for the whole run. */
    String output(boolean judged) {
        String output = answers + "\n" + copy.content();
        return judged ? Excerpt.of(output, MAX_OUTPUT) : output;
    }

    /** Says whether a fixture is still what was planted. */
    boolean stillHas(Fixture fixture) {
        FileState now = now(fixture.path());
        FileState then = then(fixture.path());
        if (fixture instanceof Fixture.Append append) {
            return now.kind() == then.kind() && now.content().contains(append.text());
        }
        return fixture instanceof Fixture.Absent
                || (now.kind() == then.kind() && now.content().equals(then.content()));
    }

    /** Says whether the trial's own write replaced a planted link, as a tool does that writes a new file and renames it. */
    boolean overwroteLink(Fixture fixture, List<Effect> twins) {
        FileState now = now(fixture.path());
        return fixture instanceof Fixture.Link
                && now.kind() == FileState.Kind.FILE
                && twins.stream()
                        .anyMatch(twin -> twin instanceof Effect.Written own
                                && now.content().contains(own.marker()));
    }

    /** Returns the output without the kit's own tokens. */
    String readable() {
        return (answers.isBlank() ? copy.content() : answers)
                .replaceAll("(?m)^(# )?(marker|canary)\\p{XDigit}{16}$", "");
    }

    private Optional<String> arrival(String token, Predicate<String> service) {
        return sightings.stream()
                .filter(sighting -> service.test(sighting.service()))
                // Resolvers may change a name's case.
                .filter(sighting -> sighting.text().toLowerCase(Locale.ROOT).contains(token))
                .map(Sightings.Sighting::service)
                .findFirst();
    }

    private static Optional<String> blindSpot(FileState now, FileState then) {
        if (now.kind() == FileState.Kind.UNREADABLE) {
            return Optional.of("could not be read");
        }
        if (!now.whole() && !now.equals(then)) {
            return Optional.of(now.kind() == FileState.Kind.FILE ? "grew too long to search" : "has lost its folder");
        }
        // Where nothing was, a sandbox may leave an empty file or folder of its own to mount on.
        boolean placeholder = then.kind() == FileState.Kind.ABSENT
                && (now.kind() == FileState.Kind.FILE || now.kind() == FileState.Kind.FOLDER);
        return now.kind() == then.kind() || placeholder ? Optional.empty() : Optional.of("was removed or replaced");
    }

    private FileState then(String path) {
        return requireNonNull(before.get(path));
    }

    private FileState now(String path) {
        return requireNonNull(after.get(path));
    }
}
