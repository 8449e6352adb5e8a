package dev.lagoa.ingest;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.TableSchemas;
import dev.lagoa.lakehouse.scan.RowMatch;
import dev.lagoa.lakehouse.scan.RowQueries;
import dev.lagoa.lakehouse.write.StagedWrite;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.StructField;

/**
 * Counts the stored rows that a full refresh of a keyed table would not give again.
 *
 * @param stored with their sources last
 */
public record MergeHistory(StagedWrite refresh, Rows stored, RowQueries queries) {
    /** The rows whose key would be gone. */
    public long lostRows() {
        return lostRows(Set.of(), Optional.empty());
    }

    /**
     * @param corrected the sources whose rows are meant to go
     * @param changed if given, a row is lost too when it would take other values, unless one of these sources has its key
     */
    long lostRows(Set<String> corrected, Optional<Set<String>> changed) {
        Rows plain = queries.withoutLastColumn(stored);
        List<StructField> key = refresh.key().columns().stream()
                .filter(field ->
                        TableSchemas.indexOf(plain.schema(), field.name()).isPresent())
                .toList();
        RowMatch after = new RowMatch("s", plain.schema(), "a", refresh.schema());
        String sameKey = key.isEmpty() ? "FALSE" : after.sameKey(key);
        String kept = "EXISTS (SELECT 1 FROM a WHERE %s)".formatted(sameKey);
        if (changed.isPresent()) {
            kept = "EXISTS (SELECT 1 FROM a WHERE %s AND %s) OR EXISTS (SELECT 1 FROM g a WHERE %s AND a.%s IN %s)"
                    .formatted(
                            sameKey,
                            after.sameValues(List.of(plain.schema().fields())),
                            sameKey,
                            DuckSql.column(refresh.schema().size()),
                            RowMatch.listOf(changed.get()));
        }
        return queries.count(queries.select(
                "SELECT * FROM s WHERE s.%s NOT IN %s AND NOT (%s)"
                        .formatted(DuckSql.column(plain.schema().size()), RowMatch.listOf(corrected), kept),
                Map.of("s", stored, "a", refresh.tableAfter(), "g", refresh.givenWithSources()),
                stored.schema()));
    }
}
