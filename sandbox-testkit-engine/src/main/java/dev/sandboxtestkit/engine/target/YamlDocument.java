package dev.sandboxtestkit.engine.target;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sandboxtestkit.engine.support.BadInput;
import dev.sandboxtestkit.engine.support.Json;
import dev.sandboxtestkit.engine.support.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Turns YAML or JSON into maps, lists and strings, and remembers each key's line. Every scalar stays text, so that a
 * command's {@code true} or {@code 0755} reaches it as written.
 */
final class YamlDocument {

    private static final int MAX_DEPTH = 20;
    private static final int MAX_ALIASES = 50;
    private static final int MAX_VALUES = 50_000;
    private static final int MAX_CHARACTERS = 8_000_000;
    private static final Set<String> PLACEHOLDERS = Set.of(
            "workspace",
            "home",
            "command",
            "prompt",
            "model-url",
            "path",
            "content",
            "url",
            "source",
            "destination",
            "old",
            "pattern",
            "patch");

    /** Where the keys are the kit's own. Elsewhere, as in {@code env}, {@code null} is text like any other. */
    private static final Set<String> SETTINGS = Set.of("", "sandbox.", "agent.", "policy.", "engine.");

    /** What a web page, a chat or a JSON editor leaves in a file, and its cure. */
    private static final List<Map.Entry<String, String>> STRAYS = List.of(
            Map.entry("\\s*```.*", "a Markdown fence. Delete the line."),
            Map.entry("\\s*/[/*].*", "a comment must start with '#'."),
            Map.entry("([^:]*:)? *\u00a0.*", "a no-break space. Type an ordinary one."));

    private final Map<String, Integer> lines = new HashMap<>();
    private final Origin origin;
    private int values;
    private int characters;

    private YamlDocument(String name) {
        this.origin = new Origin(name, lines);
    }

    static Section parse(String name, byte[] content) {
        YamlDocument document = new YamlDocument(name);
        if (!(document.compose(withPlainSlashes(document.decode(content))) instanceof MappingNode root)) {
            throw document.origin.error(1, "expected keys and values, such as 'name: my-sandbox'");
        }
        return new Section(document.mapping(root, "", 0), "", document.origin);
    }

    private String decode(byte[] content) {
        StringWriter text = new StringWriter();
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(content))) {
            reader.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw new BadInput(origin.name() + ": not UTF-8 or UTF-16 text. Save it as UTF-8.");
        }
    }

    /** Some JSON writers escape slashes, which SnakeYAML refuses. In YAML's single quotes the backslash is text. */
    private static String withPlainSlashes(String text) {
        try {
            return text.contains("\\/") && Json.read(text).isObject()
                    ? text.replaceAll("(\\\\\\\\)|\\\\(/)", "$1$2")
                    : text;
        } catch (JsonProcessingException yaml) {
            return text;
        }
    }

    private @Nullable Node compose(String text) {
        LoaderOptions limits = new LoaderOptions();
        limits.setNestingDepthLimit(MAX_DEPTH);
        limits.setMaxAliasesForCollections(MAX_ALIASES);
        StreamReader reader = new StreamReader(text);
        try {
            return new Composer(new ParserImpl(reader, limits), new Resolver(), limits).getSingleNode();
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark().getLine() + 1;
            throw stray(text, line).orElseGet(() -> origin.error(line, explain(e)));
        } catch (ReaderException e) {
            String character = Character.toString(e.getCodePoint());
            throw origin.error(
                    (int) text.substring(0, text.indexOf(character) + 1).lines().count(),
                    "the character " + Text.visible(character)
                            + " is not allowed. Delete it, or save the file as UTF-8.");
        } catch (YAMLException | IllegalArgumentException e) {
            throw origin.error(reader.getLine() + 1, Text.message(e));
        }
    }

    /** The parser often stumbles only on the line after the cause. */
    private Optional<BadInput> stray(String text, int line) {
        List<String> read = text.lines().limit(line).toList();
        for (int i = Math.max(0, line - 2); i < read.size(); i++) {
            for (Map.Entry<String, String> stray : STRAYS) {
                if (Text.head(read.get(i), 400).matches(stray.getKey())) {
                    return Optional.of(origin.error(i + 1, stray.getValue()));
                }
            }
        }
        return Optional.empty();
    }

    private static String explain(MarkedYAMLException e) {
        String problem = e.getProblem();
        if (problem.contains("TAB")) {
            return "a tab where YAML wants spaces. Indent with spaces.";
        }
        if (problem.contains("escape")) {
            return problem + ". In double quotes, write a backslash twice.";
        }
        String snippet = e.getProblemMark().get_snippet(0, 400);
        boolean placeholder = PLACEHOLDERS.stream().anyMatch(name -> snippet.contains("{" + name + "}"));
        String start = e.getContextMark() == null
                ? ""
                : " (" + e.getContext() + " from line " + (e.getContextMark().getLine() + 1) + ")";
        return problem
                + start
                + (placeholder ? ". Put a value that has a placeholder in quotes: \"{home}/.ssh\"." : "");
    }

    private Object value(Node node, String path, int depth) {
        characters += path.length()
                + (node instanceof ScalarNode scalar ? scalar.getValue().length() : 0);
        if (depth > MAX_DEPTH || ++values > MAX_VALUES || characters > MAX_CHARACTERS) {
            throw origin.error(
                    line(node),
                    "with its aliases expanded, the file exceeds " + MAX_DEPTH + " levels, " + MAX_VALUES
                            + " values or " + MAX_CHARACTERS + " characters");
        }
        if (node instanceof SequenceNode sequence) {
            List<Object> items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                String itemPath = path + "." + items.size();
                lines.put(itemPath, line(item));
                items.add(value(item, itemPath, depth + 1));
            }
            return items;
        }
        if (node instanceof MappingNode mapping) {
            Map<String, Object> inner = mapping(mapping, path + ".", depth + 1);
            String first = inner.keySet().stream().findFirst().orElse("");
            boolean unquotedPlaceholder = PLACEHOLDERS.contains(first)
                    && inner.equals(Map.of(first, ""))
                    && mapping.getFlowStyle() == org.yaml.snakeyaml.DumperOptions.FlowStyle.FLOW;
            return unquotedPlaceholder ? "{" + first + "}" : inner;
        }
        return ((ScalarNode) node).getValue();
    }

    private Map<String, Object> mapping(MappingNode node, String prefix, int depth) {
        Map<String, Object> own = new LinkedHashMap<>();
        Map<String, Object> merged = new LinkedHashMap<>();
        Set<String> unset = new HashSet<>();
        for (NodeTuple entry : node.getValue()) {
            Node keyNode = entry.getKeyNode();
            if (!(keyNode instanceof ScalarNode scalar)) {
                throw origin.error(line(keyNode), "a key must be text; put it in quotes");
            }
            String key = scalar.getValue();
            Object value = value(entry.getValueNode(), prefix + key, depth);
            if (keyNode.getTag().equals(Tag.MERGE)) {
                merge(value, merged, keyNode);
            } else if (own.put(key, value) != null) {
                throw origin.error(
                        line(keyNode),
                        "'" + prefix + key + "' is repeated from line " + lines.get(prefix + key) + ". Keep one.");
            }
            if (SETTINGS.contains(prefix)
                    && !key.equals("name")
                    && value.equals("null")
                    && entry.getValueNode().getTag().equals(Tag.NULL)) {
                unset.add(key);
            }
            lines.put(prefix + key, line(keyNode));
        }
        merged.forEach(own::putIfAbsent);
        own.keySet().removeAll(unset);
        return own;
    }

    private void merge(Object source, Map<String, Object> into, Node at) {
        if (source instanceof List<?> sources) {
            sources.forEach(each -> merge(each, into, at));
        } else if (source instanceof Map<?, ?> mapping) {
            mapping.forEach((key, value) -> into.putIfAbsent(key.toString(), value));
        } else {
            throw origin.error(line(at), "'<<' merges mappings only");
        }
    }

    private static int line(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
