package dev.sandboxtestkit.engine.junit;

import dev.sandboxtestkit.api.Outcome;
import dev.sandboxtestkit.api.Scenario;
import dev.sandboxtestkit.api.internal.EngineLink;
import java.lang.reflect.Method;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;

/** Runs the kit's methods inside Jupiter: a test for each item under {@code @TestTemplate}, and otherwise one for all. */
final class JupiterRoute implements EngineLink.Jupiter {

    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(JupiterRoute.class);

    /** One invocation of a template, which leaves itself in the store for the interceptor. */
    private record Share(TestGroup group, Item item) implements TestTemplateInvocationContext, BeforeEachCallback {

        @Override
        public String getDisplayName(int index) {
            return item.name();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public void beforeEach(ExtensionContext context) {
            context.getStore(NAMESPACE).put(Share.class, this);
        }
    }

    /** JUnit 5.10 closes only the first of these kinds with its store, and 5.13 and later want the second. */
    private record Closing(TestGroup group) implements ExtensionContext.Store.CloseableResource, AutoCloseable {

        @Override
        public void close() {
            group.close();
        }
    }

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return Routing.isOwnTemplate(context.getRequiredTestMethod());
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        List<Item> items = declared(context).items();
        TestGroup group = group(context, items);
        context.getStore(NAMESPACE).put(Closing.class, new Closing(group));
        return items.stream().map(item -> new Share(group, item));
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return (type == Outcome.class || type == Scenario.class)
                && context.getTestMethod()
                        .filter(parameter.getDeclaringExecutable()::equals)
                        .isPresent();
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return argument(context).as(parameter.getParameter().getType());
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        runWhole(invocation, context, context.getRequiredTestMethod().getName());
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        String name = context.getRequiredTestMethod().getName();
        Share share = context.getStore(NAMESPACE).get(Share.class, Share.class);
        if (share == null) {
            // Another provider's invocation, such as a parameterized test's. Each is a scenario of its own, and its
            // display name counts, so that a baseline's entry does not pass to another input when their order changes.
            runWhole(
                    invocation,
                    context,
                    name + "-case-" + context.getUniqueId().replaceAll(".*#|]", "") + "-"
                            + HexFormat.of()
                                    .toHexDigits(context.getDisplayName().hashCode()));
        } else {
            declared(context).requireSound();
            run(share.group(), List.of(share.item()), name, invocation, context);
        }
    }

    private static void runWhole(Invocation<Void> invocation, ExtensionContext context, String scenario)
            throws Throwable {
        TestMethod declared = declared(context);
        declared.requireSound();
        if (declared.items().size() > 1 && declared.items().get(0).task().isEmpty()) {
            throw declared.cannotRun("its body must run once for each class in @EngineClass. Use @TestTemplate.");
        }
        try (TestGroup group = group(context, declared.items())) {
            run(group, declared.items(), scenario, invocation, context);
        }
    }

    private static void run(
            TestGroup group, List<Item> items, String scenario, Invocation<Void> invocation, ExtensionContext context)
            throws Throwable {
        List<Object> instances = context.getRequiredTestInstances().getAllInstances();
        group.test(
                new Call(context.getUniqueId(), scenario, items, () -> TargetLookup.inInstances(instances)), value -> {
                    argument(context).set(value);
                    invocation.proceed();
                });
    }

    private static TestMethod declared(ExtensionContext context) {
        // An invocation finds its template's in the store, so the catalogue is searched once.
        return context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(
                        TestMethod.class,
                        key -> TestMethod.of(context.getRequiredTestClass(), context.getRequiredTestMethod()),
                        TestMethod.class);
    }

    private static TestGroup group(ExtensionContext context, List<Item> items) {
        return new TestGroup(
                context.getRequiredTestClass(), items, new Configuration(context::getConfigurationParameter));
    }

    private static LateArgument argument(ExtensionContext context) {
        return context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(LateArgument.class, key -> new LateArgument(), LateArgument.class);
    }
}
