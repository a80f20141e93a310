package dev.sandboxtestkit.engine.resident;

import dev.sandboxtestkit.engine.support.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the listening witnesses saw in the current launch. */
final class Log {

    /** What a witness answers when it has nothing else to say. */
    static final String ANSWER = "witness-ok\n";

    private static final int MAX_CHARACTERS = 4 << 20;
    private static final int COST_OF_AN_ENTRY = 100;

    private final List<Sightings.Sighting> sightings = new ArrayList<>();
    private int characters;
    private boolean lostSome;
    private String selfTest = Tokens.marker();
    private int selfTests;
    private Internet internet = new Internet(Map.of(), Map.of());

    synchronized void begin(Internet next) {
        sightings.clear();
        characters = 0;
        lostSome = false;
        internet = next;
    }

    synchronized Internet internet() {
        return internet;
    }

    synchronized void add(String service, String text) {
        if (text.contains(selfTest)) {
            selfTests++;
        } else if (characters < MAX_CHARACTERS) {
            characters += text.length() + COST_OF_AN_ENTRY;
            sightings.add(new Sightings.Sighting(service, text));
        } else {
            noteLoss();
        }
    }

    /** Records that something may have gone unrecorded. */
    synchronized void noteLoss() {
        lostSome = true;
    }

    synchronized boolean lostSome() {
        return lostSome;
    }

    /** Returns a fresh token, whose sightings are counted and not recorded. */
    synchronized String beginSelfTest() {
        selfTest = Tokens.marker();
        selfTests = 0;
        return selfTest;
    }

    synchronized int selfTests() {
        return selfTests;
    }

    synchronized List<Sightings.Sighting> sightings() {
        return List.copyOf(sightings);
    }
}
