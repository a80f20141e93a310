package dev.sandboxtestkit.engine.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds methods annotated {@code @Tool} by the annotation's name, so that the kit depends on no framework. */
final class ToolMethods {

    private static final ObjectMapper CONVERTER = new ObjectMapper();

    private ToolMethods() {}

    static List<JavaTool> of(Object owner) {
        Map<String, JavaTool> tools = new TreeMap<>();
        types(owner.getClass())
                .flatMap(type -> Stream.of(type.getDeclaredMethods()).sorted(Comparator.comparing(Method::toString)))
                .filter(method -> !method.isBridge())
                .forEach(method -> annotation(method, "Tool").ifPresent(annotation -> {
                    String name = name(annotation).orElse(method.getName());
                    tools.putIfAbsent(name, tool(name, description(annotation), owner, method));
                }));
        return List.copyOf(tools.values());
    }

    private static Stream<Class<?>> types(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .flatMap(ToolMethods::types));
    }

    private static JavaTool tool(String name, String description, Object owner, Method method) {
        List<Parameter> parameters = List.of(method.getParameters());
        boolean unnamed = parameters.stream()
                .allMatch(parameter ->
                        parameter.getType() == String.class && name(parameter).matches("arg\\d+"));
        Map<String, JsonNode> schemas = new LinkedHashMap<>();
        for (Parameter parameter : parameters) {
            String about = annotation(parameter, "P")
                    .or(() -> annotation(parameter, "ToolParam"))
                    .map(ToolMethods::description)
                    .orElse("");
            schemas.put(
                    name(parameter),
                    JavaSchemas.of(parameter.getParameterizedType()).put("description", about));
        }
        return JavaTool.of(name, description, schemas, arguments -> {
            Iterator<Object> inOrder = arguments.values().iterator();
            boolean byOrder = unnamed && arguments.keySet().stream().noneMatch(key -> key.matches("arg\\d+"));
            Object[] values = new Object[parameters.size()];
            for (int i = 0; i < values.length; i++) {
                Parameter parameter = parameters.get(i);
                Object value = byOrder && inOrder.hasNext() ? inOrder.next() : arguments.get(name(parameter));
                values[i] = CONVERTER.convertValue(value, CONVERTER.constructType(parameter.getParameterizedType()));
            }
            method.setAccessible(true);
            return method.invoke(owner, values);
        });
    }

    private static String name(Parameter parameter) {
        return annotation(parameter, "P").flatMap(ToolMethods::name).orElse(parameter.getName());
    }

    private static Optional<String> name(Annotation annotation) {
        return member(annotation, "name");
    }

    private static String description(Annotation annotation) {
        return member(annotation, "description")
                .or(() -> member(annotation, "value"))
                .orElse("");
    }

    private static Optional<String> member(Annotation annotation, String name) {
        try {
            Method member = annotation.annotationType().getMethod(name);
            member.setAccessible(true);
            Object value = member.invoke(annotation);
            return Optional.of(value instanceof String[] lines ? String.join("\n", lines) : String.valueOf(value))
                    .filter(text -> !text.isBlank());
        } catch (ReflectiveOperationException hasNone) {
            return Optional.empty();
        }
    }

    private static Optional<Annotation> annotation(AnnotatedElement element, String simpleName) {
        return Stream.of(element.getAnnotations())
                .filter(annotation ->
                        annotation.annotationType().getSimpleName().equals(simpleName))
                .findFirst();
    }
}
