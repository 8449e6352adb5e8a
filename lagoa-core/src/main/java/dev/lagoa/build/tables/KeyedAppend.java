package dev.lagoa.build.tables;

import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.TableSchemas;
import dev.lagoa.lakehouse.scan.RowMatch;
import dev.lagoa.lakehouse.scan.RowQueries;
import dev.lagoa.lakehouse.write.StagedWrite;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructField;

/** Matches the rows of a query that appends with the stored ones, by its key. */
record KeyedAppend(StagedWrite result, Rows stored, RowQueries queries) {
    /** The rows whose key is not stored. */
    Rows newRows() {
        return select("SELECT * FROM g WHERE NOT EXISTS (SELECT 1 FROM s WHERE %s)".formatted(sameKey()));
    }

    /** How many rows have a stored key, and other values in these columns. */
    long countDiffering(List<StructField> columns) {
        return queries.count(select(
                "SELECT g.* FROM g JOIN s ON %s WHERE NOT (%s)".formatted(sameKey(), match().sameValues(columns))));
    }

    private String sameKey() {
        List<StructField> key = result.key().columns();
        // No stored row would match a key with a column that is new, and all would be added again.
        key.forEach(column -> TableSchemas.column(result.table(), stored.schema(), column.name()));
        return match().sameKey(key);
    }

    private RowMatch match() {
        return new RowMatch("g", result.schema(), "s", stored.schema());
    }

    private Rows select(String sql) {
        return queries.select(sql, Map.of("g", result.given(), "s", stored), result.schema());
    }
}
