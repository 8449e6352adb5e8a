package dev.lagoa.build.tables;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.lakehouse.log.TableSchemas;
import dev.lagoa.lakehouse.scan.RowMatch;
import dev.lagoa.lakehouse.scan.RowQueries;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.StructField;

/**
 * Compares a query's rows with stored ones. A row that stands three times in one and twice in the other is shared twice.
 *
 * @param columns those by which rows are compared
 * @param roundsDoubles whether doubles are compared to seven digits, since the last of a sum differ from run to run
 */
record RowOverlap(RowQueries queries, List<StructField> columns, boolean roundsDoubles) {
    RowOverlap without(Predicate<StructField> ignored) {
        return new RowOverlap(queries, columns.stream().filter(ignored.negate()).toList(), roundsDoubles);
    }

    /** How many rows the two share. */
    long count(Rows given, Rows stored) {
        if (columns.isEmpty()) {
            return 0;
        }
        String sql = """
                SELECT CAST(coalesce(sum(least(in_given, in_stored)), 0) AS BIGINT)
                FROM (SELECT sum(a) AS in_given, sum(b) AS in_stored
                      FROM (SELECT %s, 1 AS a, 0 AS b FROM g UNION ALL SELECT %s, 0, 1 FROM s) u GROUP BY %s) c""".formatted(named(given), named(stored), String.join(", ", names()));
        return (Long) queries.values(sql, Map.of("g", given, "s", stored), DataTypes.LongType)
                .get(0);
    }

    /** Whether two rows that are alike here are sure enough to be one: they hold a date, or a value that never repeats. */
    boolean identifies(Rows rows) {
        if (columns.stream().anyMatch(column -> column.dataType() instanceof DatetimeType)) {
            return true;
        }
        String unique = names().stream()
                .map(name -> "count(DISTINCT " + name + ") = count(*)")
                .collect(joining(" OR "));
        String sql = "SELECT %s FROM (SELECT %s FROM t) k".formatted(unique, named(rows));
        return queries.values(sql, Map.of("t", rows), DataTypes.BooleanType).contains(true);
    }

    /** The given rows, less those that they share with the stored ones. */
    Rows newIn(Rows given, Rows stored) {
        if (columns.isEmpty()) {
            return given;
        }
        String keys = String.join(", ", names());
        String values = DuckSql.list(given.schema().size(), DuckSql::column);
        String alike = RowMatch.all(names().stream()
                .map("r.%1$s IS NOT DISTINCT FROM o.%1$s"::formatted)
                .toList());
        String sql = """
                SELECT %s FROM (SELECT k.*, row_number() OVER (PARTITION BY %s ORDER BY k0) AS n FROM (SELECT g.*, %s FROM g) k) r
                LEFT JOIN (SELECT %s, count(*) AS n FROM (SELECT %s FROM s) k GROUP BY %s) o ON %s
                WHERE r.n > coalesce(o.n, 0)""".formatted(values, keys, named(given), keys, named(stored), keys, alike);
        return queries.select(sql, Map.of("g", given, "s", stored), given.schema());
    }

    private List<String> names() {
        return IntStream.range(0, columns.size()).mapToObj(i -> "k" + i).toList();
    }

    private String named(Rows rows) {
        return DuckSql.list(columns.size(), i -> valueOf(columns.get(i), rows) + " AS k" + i);
    }

    private String valueOf(StructField column, Rows rows) {
        int position = TableSchemas.indexOf(rows.schema(), column.name()).orElseThrow();
        DataType type = rows.schema().fields()[position].dataType();
        return roundsDoubles && type instanceof DoubleType
                ? "TRY_CAST(" + DuckSql.column(position) + " AS FLOAT)"
                : RowMatch.comparable(DuckSql.column(position), type);
    }
}
