package dev.lagoa.lakehouse.write;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.log.TableSchemas;
import dev.lagoa.lakehouse.scan.RowMatch;
import dev.lagoa.lakehouse.scan.RowQueries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns by which a merge or an append matches rows, and the one, if any, whose greatest value wins. */
public record MergeKey(String table, List<StructField> columns, Optional<StructField> cursor) {
    /**
     * @param given the columns that the new rows came with
     * @param whole the table's
     */
    public static MergeKey of(String table, WriteOptions options, StructType given, StructType whole) {
        Function<String, StructField> column = name -> atomic(
                table,
                TableSchemas.column(
                        table,
                        whole,
                        TableSchemas.column(table, TableSchemas.storable(table, given), name)
                                .name()));
        return new MergeKey(
                table,
                options.key().stream().map(column).distinct().toList(),
                options.cursor().map(column));
    }

    /**
     * Refuses a key that is null, or that one source repeats: the result would be ambiguous.
     *
     * @param rows with their source last
     */
    public void requireOneRowEach(Rows rows, RowQueries queries) {
        Rows plain = queries.withoutLastColumn(rows);
        refuse(queries.sample(queries.withNulls(plain, columns), columns), "NULL_KEY");
        cursor.ifPresent(column -> requireCursor(plain, column, queries));
        List<StructField> identity =
                Stream.concat(columns.stream(), cursor.stream()).distinct().toList();
        String names = identity.stream().map(field -> rows.column(field.name())).collect(joining(", "));
        // Overlapping exports repeat a version, which is harmless.
        String versions = cursor.isEmpty()
                ? "t"
                : IntStream.range(0, rows.schema().size())
                        .mapToObj(i -> RowMatch.comparable(
                                        DuckSql.column(i),
                                        rows.schema().fields()[i].dataType()) + " AS " + DuckSql.column(i))
                        .collect(joining(", ", "(SELECT DISTINCT ", " FROM t) d"));
        Rows repeated = queries.select(
                "SELECT %1$s, count(*) FROM %2$s GROUP BY %1$s, %3$s HAVING count(*) > 1"
                        .formatted(names, versions, DuckSql.column(rows.schema().size() - 1)),
                Map.of("t", rows),
                DataTypes.createStructType(identity).add("(rows)", DataTypes.LongType));
        refuse(queries.sample(repeated, identity), "DUPLICATE_KEY.NEW");
    }

    /** The names, for a message. */
    public String describe() {
        return columns.stream().map(StructField::name).collect(joining(", "));
    }

    private void requireCursor(Rows rows, StructField column, RowQueries queries) {
        List<String> sample = queries.sample(queries.withNulls(rows, List.of(column)), columns);
        if (!sample.isEmpty()) {
            throw LagoaException.of("NULL_CURSOR", table, column.name(), RowQueries.indented(sample));
        }
    }

    private void refuse(List<String> sample, String code) {
        if (!sample.isEmpty()) {
            throw LagoaException.of(code, table, describe(), RowQueries.indented(sample));
        }
    }

    private static StructField atomic(String table, StructField field) {
        if (!(field.dataType() instanceof AtomicType)) {
            throw LagoaException.of(
                    "INVALID_KEY", field.name(), table, field.dataType().simpleString());
        }
        return field;
    }
}
