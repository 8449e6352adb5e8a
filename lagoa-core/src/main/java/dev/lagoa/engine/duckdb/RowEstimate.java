package dev.lagoa.engine.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.util.Json;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * DuckDB's guess at the size of a query. It only tunes a write, and never changes its rows.
 *
 * @param result how many rows it gives, or 0 where the guess is worthless, as for groups
 * @param largestStep the most rows in any of its steps, which filters and joins cannot make too low; empty if a step may
 *     multiply them
 */
record RowEstimate(long result, OptionalLong largestStep) {
    private static final String ROWS = "Estimated Cardinality";
    private static final Pattern MULTIPLIES = Pattern.compile("UNNEST|REC_CTE|INOUT_FUNCTION");

    static RowEstimate of(DuckDb duckDb, Rows.OnDuckDb rows) {
        if (rows.expectedRows().isPresent()) {
            return new RowEstimate(rows.expectedRows().getAsLong(), rows.expectedRows());
        }
        String text = duckDb.query("EXPLAIN (FORMAT json) " + rows.sql(), row -> row.getString(2))
                .get(0);
        // A plan that is too deep to parse has no estimates.
        JsonNode plan = Json.parseOrMissing(text);
        return new RowEstimate(
                text.contains("_GROUP_BY\"")
                        ? 0
                        : plan.at("/0/extra_info/" + ROWS).asLong(),
                MULTIPLIES.matcher(text).find()
                        ? OptionalLong.empty()
                        : plan.findValues(ROWS).stream()
                                .mapToLong(JsonNode::asLong)
                                .max());
    }
}
