package dev.sandboxtestkit.engine.agent;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.invoke.MethodType;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON Schema of a Java tool's parameter, as Jackson would read it. */
final class JavaSchemas {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final int MAX_DEPTH = 4;

    private JavaSchemas() {}

    static ObjectNode of(Type type) {
        return of(MAPPER.constructType(type), 0);
    }

    /** Returns the schema of an object whose members are all required. */
    static ObjectNode object(Map<String, JsonNode> members) {
        ObjectNode schema = typed("object");
        schema.putObject("properties").setAll(members);
        members.keySet().forEach(schema.putArray("required")::add);
        return schema;
    }

    private static ObjectNode of(JavaType type, int depth) {
        Class<?> raw = MethodType.methodType(type.getRawClass()).wrap().returnType();
        if (raw == Boolean.class || Number.class.isAssignableFrom(raw)) {
            return typed(raw == Boolean.class ? "boolean" : "number");
        }
        if (raw.isEnum()) {
            ObjectNode schema = typed("string");
            Stream.of(raw.getEnumConstants())
                    .map(constant -> ((Enum<?>) constant).name())
                    .forEach(schema.putArray("enum")::add);
            return schema;
        }
        if (depth >= MAX_DEPTH || type.isMapLikeType()) {
            return typed("object");
        }
        if (type.isContainerType()) {
            return typed("array").set("items", of(type.getContentType(), depth + 1));
        }
        if (raw.getName().startsWith("java.")) {
            return typed("string");
        }
        Map<String, JsonNode> members = new LinkedHashMap<>();
        MAPPER.getDeserializationConfig().introspect(type).findProperties().stream()
                .filter(member -> member.couldDeserialize())
                .forEach(member -> members.put(member.getName(), of(member.getPrimaryType(), depth + 1)));
        return object(members);
    }

    private static ObjectNode typed(String type) {
        return MAPPER.createObjectNode().put("type", type);
    }
}
