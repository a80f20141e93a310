package dev.sandboxtestkit.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceLocksTest {

    @ParameterizedTest
    @CsvSource({
        "/a, , /a/b, , true",
        "/a/b, , /a, , true",
        "/a, , , /a/b, true",
        ", /a/b, /a, , true",
        "/a/b, , , /a, false",
        ", /a, , /a, false",
        "/a, , /ab, , false",
        "/, , , /b, true",
        "place:last, , place:last, , true"
    })
    void casesConflictWhenOneMayChangeWhatTheOtherUses(
            String changes, String needs, String otherChanges, String otherNeeds, boolean conflict) {
        assertThat(locks(changes, needs).conflictWith(locks(otherChanges, otherNeeds)))
                .isEqualTo(conflict);
    }

    @ParameterizedTest
    @CsvSource({"/a, /a/b, true", "/a/b, /a, false", "/, /a, false"})
    void aLaunchOfItsOwnExcusesNoChange(String changes, String path, boolean may) {
        assertThat(locks(changes, null).mayChange(path)).isEqualTo(may);
    }

    @Test
    void onlyTheLastPlaceGoesLast() {
        assertThat(locks("place:last", null).goesLast()).isTrue();
        assertThat(locks("/", null).goesLast()).isFalse();
    }

    private static ResourceLocks locks(String changes, String needs) {
        return new ResourceLocks(
                changes == null ? Set.of() : Set.of(changes), needs == null ? Set.of() : Set.of(needs));
    }
}
