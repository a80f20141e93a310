package dev.sandboxtestkit.engine.target;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Text;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One mapping of a target, with typed access that fails with the key and its line. */
record Section(Map<String, Object> values, String prefix, Origin origin) {

    /** Fails on any other key. */
    Section only(String... known) {
        for (String key : values.keySet()) {
            if (!List.of(known).contains(key)) {
                String hint = Stream.of(known)
                        .filter(candidate -> candidate.equalsIgnoreCase(key.replaceAll("[-_]", "")))
                        .findFirst()
                        .map(candidate -> "Write '" + candidate + "'.")
                        .orElse("Known keys: " + String.join(", ", known) + ".");
                throw origin.error(prefix + key, "unknown key '" + prefix + key + "'. " + hint);
            }
        }
        return this;
    }

    /** Returns the one key of these that is present, if any. */
    Optional<String> oneOf(String... keys) {
        List<String> present = Stream.of(keys).filter(this::has).toList();
        if (present.size() > 1) {
            throw error(present.get(1), "cannot be combined with '" + prefix + present.get(0) + "'");
        }
        return present.stream().findFirst();
    }

    /** Fails if a key is present that only makes sense beside another. */
    void onlyWith(String required, String... dependents) {
        for (String dependent : dependents) {
            if (has(dependent) && !has(required)) {
                throw error(dependent, "needs '" + prefix + required + "'");
            }
        }
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(values.get(key)).map(value -> scalar(key, value));
    }

    /** Returns a list; a single value stands for a list of one. */
    List<String> list(String key) {
        Object value = values.get(key);
        if (value instanceof List<?> items) {
            return IntStream.range(0, items.size())
                    .mapToObj(i -> scalar(key + "." + i, items.get(i)))
                    .toList();
        }
        return value == null || value.equals("") ? List.of() : List.of(scalar(key, value));
    }

    /** Returns a list whose items must each pass a test. */
    List<String> list(String key, Predicate<String> valid, String rule) {
        List<String> items = list(key);
        for (int i = 0; i < items.size(); i++) {
            String item = items.get(i);
            if (!withPaths(key + "." + i, () -> valid.test(item))) {
                throw origin.error(prefix + key + "." + i, "'" + prefix + key + "' has '" + item + "', but " + rule);
            }
        }
        return items;
    }

    /** Returns the first item of such a list. */
    Optional<String> first(String key, Predicate<String> valid, String rule) {
        return list(key, valid, rule).stream().findFirst();
    }

    /** Returns a list of paths on the real machine, which must each pass a test. */
    List<Path> realPaths(String key, Predicate<Path> valid, String rule) {
        return list(key, text -> !text.isEmpty() && valid.test(TargetParser.realPath(text)), rule).stream()
                .map(TargetParser::realPath)
                .toList();
    }

    /** Returns a mapping of text to text whose keys must each pass a test. */
    Map<String, String> mapping(String key, Predicate<String> validName, String rule) {
        Section inner = section(key);
        Map<String, String> mapping = new LinkedHashMap<>();
        inner.values.forEach((name, value) -> {
            if (!UTF_8.newEncoder().canEncode(name)) {
                throw error(key, "has a key that is not Unicode text: " + name);
            }
            if (!withPaths(key + "." + name, () -> validName.test(name))) {
                throw origin.error(inner.prefix + name, "'" + prefix + key + "' has '" + name + "', but " + rule);
            }
            mapping.put(name, inner.scalar(name, value));
        });
        return mapping;
    }

    Section section(String key) {
        Object value = values.getOrDefault(key, "");
        Map<String, Object> inner = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> mapping) {
            mapping.forEach((name, item) -> inner.put(name.toString(), item));
        } else if (!value.equals("")) {
            throw error(key, "must be a mapping of keys to values");
        }
        return new Section(inner, prefix + key + ".", origin);
    }

    <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
        return text(key)
                .map(name -> Text.constant(type, name)
                        .orElseThrow(() -> error(
                                key,
                                "is '" + name + "', but must be one of: "
                                        + Stream.of(type.getEnumConstants())
                                                .map(Text::name)
                                                .collect(joining(", ")))));
    }

    /** Returns an object given in Java, or a new instance of the class that a file names. */
    <T> T instance(String key, Class<T> type) {
        Object value = values.get(key);
        if (type.isInstance(value)) {
            return type.cast(value);
        }
        String name = text(key).orElse("");
        try {
            Class<?> named = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            return named.asSubclass(type).getConstructor().newInstance();
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            throw error(
                    key,
                    "must name a public " + type.getSimpleName()
                            + " on the class path, with a public constructor that takes nothing (" + e + ")");
        }
    }

    /** Does work that makes paths of a key's text, which the locale may be unable to spell. */
    <T> T withPaths(String key, Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidPathException e) {
            throw error(key, "is not a path that Java can name here. For accents, use a UTF-8 locale: LC_ALL=C.UTF-8.");
        }
    }

    BadInput error(String key, String problem) {
        return origin.error(prefix + key, "'" + prefix + key + "' " + problem);
    }

    private String scalar(String key, @Nullable Object value) {
        if (!(value instanceof String text)) {
            throw error(key, "must be a single value; put text that has braces, brackets or a colon in quotes");
        }
        if (text.indexOf('\0') >= 0) {
            throw error(key, "must not contain a NUL character");
        }
        return text;
    }
}
