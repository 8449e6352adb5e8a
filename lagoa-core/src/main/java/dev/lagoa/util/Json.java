package dev.lagoa.util;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** JSON trees. The mapper is slow to start, so it is made once, when something is first parsed. */
public final class Json {
    private static final Lazy<ObjectMapper> MAPPER = new Lazy<>(ObjectMapper::new);

    private Json() {}

    public static ObjectMapper mapper() {
        return MAPPER.get();
    }

    /** The text's tree; a missing node if it is not JSON. */
    public static JsonNode parseOrMissing(String text) {
        try {
            return mapper().readTree(text);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    public static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** An object's fields, sorted by name. */
    public static <T> Map<String, T> fields(JsonNode object, Function<JsonNode, T> read) {
        Map<String, T> fields = new TreeMap<>();
        object.forEachEntry((name, value) -> fields.put(name, read.apply(value)));
        return fields;
    }
}
