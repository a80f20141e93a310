package dev.sandboxtestkit.engine.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestTemplate;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** Decides which engine runs one of the kit's methods. Exactly one does, since a method that neither runs looks green. */
final class Routing {

    private static final boolean JUPITER_IS_PRESENT = ReflectionSupport.tryToLoadClass(
                    "org.junit.jupiter.engine.JupiterTestEngine")
            .toOptional()
            .isPresent();

    private Routing() {}

    static boolean goesToJupiter(Class<?> testClass, Method method) {
        return asksForJupiter(method) && mistake(testClass, method).isEmpty();
    }

    /** Says whether the kit provides the method's invocations, and not {@code @ParameterizedTest} or the like. */
    static boolean isOwnTemplate(Method method) {
        return method.isAnnotationPresent(TestTemplate.class)
                || Stream.of(method.getAnnotations())
                        .map(Annotation::annotationType)
                        .anyMatch(
                                type -> TestMethod.is(type) && AnnotationSupport.isAnnotated(type, TestTemplate.class));
    }

    /** Returns why the method cannot run where it asks to. Jupiter passes over such methods in silence. */
    static Optional<String> mistake(Class<?> testClass, Method method) {
        if (Modifier.isStatic(method.getModifiers())
                || Modifier.isPrivate(method.getModifiers())
                || method.getReturnType() != void.class) {
            return Optional.of("it must return void, and be neither static nor private.");
        }
        if (!asksForJupiter(method)) {
            return isInner(testClass)
                    ? Optional.of(
                            "it is in an inner class. Make the class static, or make it @Nested and add @TestTemplate to the method.")
                    : Optional.empty();
        }
        if (Modifier.isPrivate(testClass.getModifiers())
                || (isInner(testClass) && !AnnotationSupport.isAnnotated(testClass, Nested.class))) {
            return Optional.of(
                    "Jupiter does not run its class, which must not be private, and must be @Nested if it is an inner class.");
        }
        return JUPITER_IS_PRESENT
                ? Optional.empty()
                : Optional.of(
                        "it asks for Jupiter, whose engine is missing. Add org.junit.jupiter:junit-jupiter as a test dependency.");
    }

    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    private static boolean asksForJupiter(Method method) {
        return AnnotationSupport.isAnnotated(method, Test.class)
                || AnnotationSupport.isAnnotated(method, TestTemplate.class);
    }
}
