package dev.sandboxtestkit.engine.junit;

import static java.util.Objects.requireNonNull;

import dev.sandboxtestkit.api.Target;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.hierarchical.Node;

/** A test class. Its tests share decoy hosts, launches and a report. */
final class ClassDescriptor extends AbstractTestDescriptor implements Node<Context> {

    private final Class<?> testClass;
    private final Map<Method, MethodDescriptor> methods = new HashMap<>();
    private @Nullable TestGroup group;
    private @Nullable Target target;

    ClassDescriptor(UniqueId parent, Class<?> testClass) {
        super(
                parent.append("class", testClass.getName()),
                JupiterAnnotations.displayName(testClass, testClass.getSimpleName()),
                ClassSource.from(testClass));
        this.testClass = testClass;
    }

    MethodDescriptor child(Method method) {
        return methods.computeIfAbsent(method, key -> new MethodDescriptor(this, TestMethod.of(testClass, method)));
    }

    TestGroup group() {
        return requireNonNull(group);
    }

    /** Returns the target, which is read once. */
    Target target() {
        if (target == null) {
            target = TargetLookup.inClass(testClass);
        }
        return target;
    }

    @Override
    public Type getType() {
        return Type.CONTAINER;
    }

    @Override
    public String getLegacyReportingName() {
        return testClass.getName();
    }

    /** Nothing here can fail: a failed class would hide its tests, so each test reports the problem itself. */
    @Override
    public Context before(Context context) {
        List<Item> left = getDescendants().stream()
                .filter(ItemDescriptor.class::isInstance)
                .map(ItemDescriptor.class::cast)
                .filter(test -> test.disabled().isEmpty())
                .map(ItemDescriptor::item)
                .toList();
        group = new TestGroup(testClass, left, context.configuration());
        return context;
    }

    @Override
    public void after(Context context) {
        group().close();
    }
}
