package dev.lagoa.lakehouse.scan;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.lakehouse.log.TableSchemas;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Conditions, in the SQL of both engines, by which the rows of two inputs are compared. Columns match by name. */
public record RowMatch(String left, StructType leftColumns, String right, StructType rightColumns) {
    /** The condition that they have the same key. A null matches nothing. */
    public String sameKey(List<StructField> key) {
        return key.stream().map(field -> compared(field.name(), " = ")).collect(joining(" AND "));
    }

    /** The condition that they have the same values, or both none, in these columns. */
    public String sameValues(List<StructField> columns) {
        return all(columns.stream()
                .map(field -> compared(field.name(), " IS NOT DISTINCT FROM "))
                .toList());
    }

    /** A value in a form that both engines can group and compare, which Spark cannot do with a map. */
    public static String comparable(String value, DataType type) {
        return type instanceof AtomicType ? value : "CAST(" + value + " AS STRING)";
    }

    /** A list of ids, which hold no quotes, as it follows {@code IN}. */
    public static String listOf(Collection<String> ids) {
        return Stream.concat(Stream.of(""), ids.stream()).map(DuckSql::text).collect(joining(", ", "(", ")"));
    }

    /** A long chain of ANDs would be too deep for either engine's parser. */
    public static String all(List<String> conditions) {
        if (conditions.size() <= 1) {
            return conditions.isEmpty() ? "TRUE" : conditions.get(0);
        }
        int half = conditions.size() / 2;
        return "(" + all(conditions.subList(0, half)) + " AND " + all(conditions.subList(half, conditions.size()))
                + ")";
    }

    private String compared(String name, String operator) {
        int first = TableSchemas.indexOf(leftColumns, name).orElseThrow();
        OptionalInt second = TableSchemas.indexOf(rightColumns, name);
        String one = left + "." + DuckSql.column(first);
        if (second.isEmpty()) {
            return one + " IS NULL";
        }
        String other = right + "." + DuckSql.column(second.getAsInt());
        DataType type = leftColumns.fields()[first].dataType();
        DataType otherType = rightColumns.fields()[second.getAsInt()].dataType();
        boolean alike = (type instanceof AtomicType && type.sameType(otherType))
                || (type instanceof NumericType && otherType instanceof NumericType)
                || (type instanceof DatetimeType && otherType instanceof DatetimeType);
        return alike
                ? one + operator + other
                : "CAST(%s AS STRING)%sCAST(%s AS STRING)".formatted(one, operator, other);
    }
}
