package dev.lagoa.lakehouse.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.util.Json;

/**
 * The id of the last write that overwrote, corrected or updated a table's rows. If none of the three has changed, the
 * table has only gained rows, and an {@code append} query that reads it can add just those.
 *
 * @param overwritten other rows took the place of the old, which may be a new batch or the old one again
 * @param corrected rows were taken back, since their file or batch was sent again
 * @param updated stored rows took new values
 */
public record Revisions(String overwritten, String corrected, String updated) {
    public static final Revisions NONE = new Revisions("", "", "");

    public static Revisions read(JsonNode json) {
        return new Revisions(
                json.path(0).asText(), json.path(1).asText(), json.path(2).asText());
    }

    public JsonNode json() {
        return Json.array().add(overwritten).add(corrected).add(updated);
    }

    public Revisions overwrittenBy(String write) {
        return new Revisions(write, corrected, updated);
    }

    public Revisions correctedBy(String write) {
        return new Revisions(overwritten, write, updated);
    }

    public Revisions updatedBy(String write) {
        return new Revisions(overwritten, corrected, write);
    }
}
