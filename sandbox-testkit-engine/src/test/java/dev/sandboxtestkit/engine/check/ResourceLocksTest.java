package dev.sandboxtestkit.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandboxtestkit.engine.support.Text;
import java.util.List;
import java.util.Random;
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
        ", /b, /, , true",
        ", , /, , false",
        "place:last, , place:last, , true"
    })
    void casesConflictWhenOneMayChangeWhatTheOtherUses(
            String changes, String needs, String otherChanges, String otherNeeds, boolean conflict) {
        LaunchLocks launch = new LaunchLocks();
        launch.add(locks(changes, needs));

        assertThat(launch.conflictWith(locks(otherChanges, otherNeeds))).isEqualTo(conflict);
    }

    @Test
    void aLaunchConflictsWithWhateverAnyOfItsCasesWould() {
        List<String> pool = List.of("/", "/a", "/a/b", "/a/b/c", "/a-b", "/a0", "/a/bc", "/b", "/b/a", "variable:A");
        Random random = new Random(3);
        for (int round = 0; round < 2000; round++) {
            List<String> picked =
                    random.ints(6, 0, pool.size()).mapToObj(pool::get).toList();
            List<String> changed = picked.subList(0, 2);
            List<String> used = picked.subList(0, 4);
            LaunchLocks launch = new LaunchLocks();
            launch.add(locks(picked.get(0), picked.get(2)));
            launch.add(locks(picked.get(1), picked.get(3)));

            assertThat(launch.conflictWith(locks(picked.get(4), picked.get(5))))
                    .as("%s", picked)
                    .isEqualTo(used.stream().anyMatch(one -> Text.under(one, picked.get(4)))
                            || changed.stream()
                                    .anyMatch(one -> Text.under(picked.get(4), one) || Text.under(picked.get(5), one)));
        }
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
