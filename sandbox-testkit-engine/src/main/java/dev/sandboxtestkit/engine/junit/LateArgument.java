package dev.sandboxtestkit.engine.junit;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a method's outcome or scenario. Jupiter resolves parameters before the interceptor has either, and
 * would report a skip or a bad target from there as a failure to resolve.
 */
final class LateArgument {

    private volatile @Nullable Object value;

    void set(Object actual) {
        value = actual;
    }

    Object as(Class<?> type) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            Object actual = value;
            if (actual == null && method.getDeclaringClass() != Object.class) {
                throw new IllegalStateException(
                        "The " + type.getSimpleName() + " is not ready before the test's body runs.");
            }
            try {
                return method.invoke(actual == null ? this : actual, arguments);
            } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
            }
        });
    }
}
