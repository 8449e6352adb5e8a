package dev.lagoa.lakehouse.write;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.error.LagoaException;
import dev.lagoa.lakehouse.log.TableSchemas;
import dev.lagoa.lakehouse.scan.RowMatch;
import dev.lagoa.lakehouse.scan.RowQueries;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
        Function<String, StructField> column = name -> {
            StructField field = TableSchemas.column(table, TableSchemas.storable(table, given), name);
            return atomic(table, TableSchemas.column(table, whole, field.name()));
        };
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
    void requireOneRowEach(Rows rows, RowQueries queries) {
        Rows plain = queries.withoutLastColumn(rows);
        queries.refuseAny(queries.withNulls(plain, columns), columns, "NULL_KEY", table, describe());
        cursor.ifPresent(column -> queries.refuseAny(
                queries.withNulls(plain, List.of(column)), columns, "NULL_CURSOR", table, column.name()));
        List<StructField> identity =
                Stream.concat(columns.stream(), cursor.stream()).distinct().toList();
        String names = DuckSql.list(identity, field -> rows.column(field.name()));
        StructField[] fields = rows.schema().fields();
        String values = DuckSql.list(
                fields.length,
                i -> RowMatch.comparable(DuckSql.column(i), fields[i].dataType()) + " AS " + DuckSql.column(i));
        // Overlapping exports repeat a version, which is harmless.
        String versions = cursor.isEmpty() ? "t" : "(SELECT DISTINCT " + values + " FROM t) d";
        String sql = "SELECT %1$s, count(*) FROM %2$s GROUP BY %1$s, %3$s HAVING count(*) > 1"
                .formatted(names, versions, DuckSql.column(fields.length - 1));
        Rows repeated =
                queries.select(sql, rows, DataTypes.createStructType(identity).add("(rows)", DataTypes.LongType));
        queries.refuseAny(repeated, identity, "DUPLICATE_KEY.NEW", table, describe());
    }

    /** The names, for a message. */
    String describe() {
        return columns.stream().map(StructField::name).collect(joining(", "));
    }

    private static StructField atomic(String table, StructField field) {
        if (!(field.dataType() instanceof AtomicType)) {
            throw LagoaException.of(
                    "INVALID_KEY", field.name(), table, field.dataType().simpleString());
        }
        return field;
    }
}
