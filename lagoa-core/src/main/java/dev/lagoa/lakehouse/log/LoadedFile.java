package dev.lagoa.lakehouse.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.lagoa.util.Json;
import java.util.Map;
import java.util.TreeMap;

/**
 * A source file that a table has taken in.
 *
 * @param isCopy whether it was passed over, as having the content of another
 * @param rows how many rows it brought; -1 if they cannot be told from the others
 * @param facts whatever else its loader wants to know of it next time
 */
public record LoadedFile(String checksum, boolean isCopy, long rows, Map<String, String> facts) {
    public static LoadedFile of(String checksum) {
        return new LoadedFile(checksum, false, -1, Map.of());
    }

    public static LoadedFile copy(String checksum) {
        return new LoadedFile(checksum, true, 0, Map.of());
    }

    public LoadedFile withRows(long count) {
        return new LoadedFile(checksum, isCopy, count, facts);
    }

    public LoadedFile withFacts(Map<String, String> known) {
        return new LoadedFile(checksum, isCopy, rows, Map.copyOf(known));
    }

    static LoadedFile read(JsonNode json) {
        JsonNode rows = json.path(1);
        return new LoadedFile(
                json.path(0).asText(), !rows.isNumber(), rows.asLong(), Json.fields(json.path(2), JsonNode::asText));
    }

    JsonNode json() {
        ArrayNode json = Json.array().add(checksum);
        if (isCopy) {
            return json.add("copy");
        }
        json.add(rows);
        if (!facts.isEmpty()) {
            new TreeMap<>(facts).forEach(json.addObject()::put);
        }
        return json;
    }
}
