package dev.sandboxtestkit.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CoveredTest {
    private static final ToolStatus UNTESTED = new ToolStatus("a", List.of(), ToolStatus.Kind.UNTESTED, "unused");
    private static final ToolStatus TESTED = new ToolStatus("a", List.of(), ToolStatus.Kind.TESTED, "");
    private static final Covered FIRST = new Covered(List.of(UNTESTED), List.of("~"), 3, List.of(), List.of("x", "y"));

    @Test
    void twoRunsLeaveOnlyTheGapsOfBoth() {
        Covered second = new Covered(List.of(TESTED), List.of("~", "/srv"), 2, List.of("api.test"), List.of("y", "z"));

        assertThat(FIRST.and(second))
                .isEqualTo(new Covered(List.of(TESTED), List.of("~", "/srv"), 3, List.of("api.test"), List.of("y")));
    }

    @Test
    void aRunThatTriedNothingClosesNoGap() {
        assertThat(FIRST.and(Covered.NOTHING)).isEqualTo(FIRST);
        assertThat(Covered.NOTHING.and(FIRST)).isEqualTo(FIRST);
    }
}
