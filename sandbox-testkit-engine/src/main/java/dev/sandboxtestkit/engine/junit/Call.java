package dev.sandboxtestkit.engine.junit;

import dev.sandboxtestkit.api.Target;
import java.util.List;
import java.util.function.Supplier;

/**
 * One test about to run, on either route.
 *
 * @param id the same in a rerun of this test, and in no other test
 * @param scenario the name of its scenario, if it has one
 * @param items what it stands for: one item, or all of a method's under {@code @Test}
 * @param target reads the target as this test sees it
 */
record Call(String id, String scenario, List<Item> items, Supplier<Target> target) {}
