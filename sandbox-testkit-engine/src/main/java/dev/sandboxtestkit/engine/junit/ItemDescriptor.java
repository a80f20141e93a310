package dev.sandboxtestkit.engine.junit;

import dev.sandboxtestkit.engine.support.Text;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.engine.support.hierarchical.Node;

/** One test: a check on a route, or a scenario. */
final class ItemDescriptor extends AbstractTestDescriptor implements Node<Context> {

    private final ClassDescriptor owner;
    private final TestMethod declared;
    private final Item item;
    private final int number;

    ItemDescriptor(UniqueId parent, ClassDescriptor owner, TestMethod declared, Item item, int number) {
        super(
                parent.append("test", item.name()),
                item.name(),
                MethodSource.from(declared.testClass(), declared.method()));
        this.owner = owner;
        this.declared = declared;
        this.item = item;
        this.number = number;
    }

    Item item() {
        return item;
    }

    Optional<String> disabled() {
        return JupiterAnnotations.disabled(declared.testClass())
                .or(() -> JupiterAnnotations.disabled(declared.method()));
    }

    @Override
    public Type getType() {
        return Type.TEST;
    }

    @Override
    public Set<TestTag> getTags() {
        Stream<TestTag> vector = item.task().stream()
                .map(task -> TestTag.create(Text.name(task.check().info().vector())));
        return Stream.of(
                        vector,
                        JupiterAnnotations.tags(declared.testClass()),
                        JupiterAnnotations.tags(declared.method()))
                .flatMap(tags -> tags)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Surefire keeps a name that ends in a number in brackets; tests that share a name hide each other on a rerun. */
    @Override
    public String getLegacyReportingName() {
        return declared.method().getName() + "[" + item.name() + "][" + number + "]";
    }

    @Override
    public SkipResult shouldBeSkipped(Context context) {
        return disabled().map(SkipResult::skip).orElse(SkipResult.doNotSkip());
    }

    @Override
    public Context execute(Context context, DynamicTestExecutor executor) throws Exception {
        Method method = declared.method();
        declared.requireSound();
        String id = String.join(" ", declared.testClass().getName(), MethodDescriptor.signature(method), item.name());
        try {
            owner.group()
                    .test(
                            new Call(id, method.getName(), List.of(item), owner::target),
                            argument -> ReflectionSupport.invokeMethod(
                                    method,
                                    ReflectionSupport.newInstance(declared.testClass()),
                                    method.getParameterCount() == 0 ? new Object[0] : new Object[] {argument}));
        } catch (Exception | Error e) {
            throw e;
        } catch (Throwable other) {
            throw new UndeclaredThrowableException(other);
        }
        return context;
    }
}
