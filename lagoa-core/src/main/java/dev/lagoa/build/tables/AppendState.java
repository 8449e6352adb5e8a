package dev.lagoa.build.tables;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.LoadedFile;
import dev.lagoa.lakehouse.log.Revisions;
import dev.lagoa.lakehouse.scan.StoredRows;
import dev.lagoa.util.Json;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What an appending query's table remembers of its last run. A batch is the rows that it has added since its input was
 * last overwritten or, for a snapshot, on one day.
 *
 * @param batch the id that the batch's rows carry, and how many they are
 * @param resultRows how many rows the query gave
 * @param batchDay the day on which the batch began
 * @param day the day of the run
 * @param sql as in {@link QueryInputs}, and so the revisions
 */
public record AppendState(
        LoadedFile batch, long resultRows, String batchDay, String day, String sql, Map<String, Revisions> revisions) {
    static Optional<AppendState> read(JsonNode json) {
        return Optional.of(json)
                .filter(JsonNode::isObject)
                .map(state -> new AppendState(
                        LoadedFile.of(state.path("batch").asText())
                                .withRows(state.path("batchRows").asLong()),
                        state.path("resultRows").asLong(),
                        state.path("batchDay").asText(),
                        state.path("day").asText(),
                        state.path("sql").asText(),
                        Json.fields(state.path("revisions"), Revisions::read)));
    }

    /** The rows that the query gave, if they are one batch that can still be told from the others. */
    Optional<Rows> wholeResultIn(StoredRows stored) {
        return batch.rows() == resultRows ? stored.from(batch) : Optional.empty();
    }

    JsonNode json() {
        ObjectNode json = Json.object()
                .put("batch", batch.checksum())
                .put("batchRows", batch.rows())
                .put("resultRows", resultRows)
                .put("batchDay", batchDay)
                .put("day", day)
                .put("sql", sql);
        ObjectNode tables = json.putObject("revisions");
        new TreeMap<>(revisions).forEach((table, marks) -> tables.set(table, marks.json()));
        return json;
    }
}
