package dev.lagoa.lakehouse.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lagoa.util.Json;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where one version's rows came from. It is stored in the commit's {@code userMetadata}, so it always matches the rows.
 *
 * @param stamp the same for two versions only if they have the same rows and columns
 * @param engine what last computed rows for it
 * @param rows how many rows the last build left
 * @param files the source files that it has loaded
 * @param sourceState what their loader knows of them as a whole
 * @param build what the last build recorded
 * @param edited whether anything but that build has changed the rows since
 */
public record Provenance(
        String stamp,
        String engine,
        OptionalLong rows,
        Revisions revisions,
        FileLedger files,
        JsonNode sourceState,
        Optional<JsonNode> build,
        boolean edited) {

    public static Provenance unknown(String stamp) {
        return new Provenance(
                stamp,
                "",
                OptionalLong.empty(),
                Revisions.NONE.overwrittenBy(stamp),
                FileLedger.EMPTY,
                MissingNode.getInstance(),
                Optional.empty(),
                true);
    }

    static Provenance read(JsonNode json) {
        return new Provenance(
                json.path("stamp").asText(),
                json.path("engine").asText(),
                json.has("rows") ? OptionalLong.of(json.get("rows").asLong()) : OptionalLong.empty(),
                Revisions.read(json.path("revisions")),
                FileLedger.read(json),
                json.path("source"),
                Optional.ofNullable(json.get("build")),
                json.path("edited").asBoolean());
    }

    public JsonNode json() {
        ObjectNode json =
                Json.object().put("stamp", stamp).put("engine", engine).put("edited", edited);
        rows.ifPresent(count -> json.put("rows", count));
        json.set("revisions", revisions.json());
        build.ifPresent(record -> json.set("build", record));
        if (!sourceState.isMissingNode()) {
            json.set("source", sourceState);
        }
        return files.writeTo(json);
    }

    public Provenance editedBy(String newStamp, String newEngine, Revisions revised) {
        return new Provenance(newStamp, newEngine, OptionalLong.empty(), revised, files, sourceState, build, true);
    }

    public Provenance withSource(FileLedger loaded, JsonNode state) {
        return new Provenance(stamp, engine, rows, revisions, loaded, state, build, edited);
    }

    Provenance withFiles(FileLedger loaded) {
        return withSource(loaded, sourceState);
    }

    public Provenance builtAs(JsonNode record, OptionalLong rowCount) {
        return new Provenance(stamp, engine, rowCount, revisions, files, sourceState, Optional.of(record), false);
    }
}
