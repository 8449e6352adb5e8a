package dev.lagoa.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * Where one version's rows came from. Each of Lagoa's commits holds it whole, so it changes with the rows or not at all.
 *
 * @param stamp the same for two versions only if they have the same rows and columns
 * @param engine what last computed rows for it
 * @param rows how many rows the last build left
 * @param files the source files that it has loaded, by name
 * @param build what the last build recorded
 * @param edited whether anything but that build has changed the rows since
 */
public record Provenance(
        String stamp,
        String engine,
        OptionalLong rows,
        Map<String, LoadedFile> files,
        Optional<JsonNode> build,
        boolean edited) {

    static Provenance unknown(String stamp) {
        return new Provenance(stamp, "", OptionalLong.empty(), Map.of(), Optional.empty(), true);
    }

    static Provenance read(JsonNode json) {
        Map<String, LoadedFile> files = new TreeMap<>();
        json.path("files").properties().forEach(entry -> {
            String checksum = entry.getValue().path(0).asText();
            JsonNode rows = entry.getValue().path(1);
            files.put(
                    entry.getKey(),
                    rows.isNumber() ? new LoadedFile(checksum, false, rows.asLong()) : LoadedFile.copy(checksum));
        });
        return new Provenance(
                json.path("stamp").asText(),
                json.path("engine").asText(),
                json.has("rows") ? OptionalLong.of(json.get("rows").asLong()) : OptionalLong.empty(),
                files,
                Optional.ofNullable(json.get("build")),
                json.path("edited").asBoolean());
    }

    JsonNode json() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("stamp", stamp)
                .put("engine", engine)
                .put("edited", edited);
        rows.ifPresent(count -> json.put("rows", count));
        build.ifPresent(record -> json.set("build", record));
        ObjectNode loaded = json.putObject("files");
        files.forEach((name, file) -> {
            if (file.isCopy()) {
                loaded.putArray(name).add(file.checksum()).add("copy");
            } else {
                loaded.putArray(name).add(file.checksum()).add(file.rows());
            }
        });
        return json;
    }

    Provenance editedBy(String newStamp, String newEngine) {
        return new Provenance(newStamp, newEngine, OptionalLong.empty(), files, build, true);
    }

    Provenance withStamp(String newStamp) {
        return new Provenance(newStamp, engine, rows, files, build, edited);
    }

    Provenance withFiles(Map<String, LoadedFile> loaded) {
        return new Provenance(stamp, engine, rows, loaded, build, edited);
    }

    Provenance builtAs(JsonNode record, OptionalLong rowCount) {
        return new Provenance(stamp, engine, rowCount, files, Optional.of(record), false);
    }
}
