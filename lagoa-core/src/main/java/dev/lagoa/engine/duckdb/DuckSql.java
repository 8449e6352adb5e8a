package dev.lagoa.engine.duckdb;

import static java.util.stream.Collectors.joining;

import dev.lagoa.engine.rows.Rows;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Writes names, text and paths into DuckDB's SQL so that they stay what they are. */
public final class DuckSql {
    private DuckSql() {}

    public static String name(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    public static String text(String value) {
        String quoted = "'" + value.replace("'", "''") + "'";
        // A zero byte would end the statement.
        return value.indexOf(0) < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }

    /** DuckDB takes these characters in any path that it reads as a glob. */
    public static String escapeGlob(String path) {
        return path.replaceAll("[\\[*?]", "[$0]");
    }

    /** A list of exactly these files, for a reader such as {@code read_parquet}. */
    public static String files(Collection<Path> files) {
        return "[" + list(files, file -> text(escapeGlob(file.toAbsolutePath().toString()))) + "]";
    }

    /** The SQL of each item, with commas between. */
    public static <T> String list(Collection<T> items, Function<T, String> sql) {
        return items.stream().map(sql).collect(joining(", "));
    }

    /** The SQL of each field, with commas between. */
    public static String list(StructType schema, Function<StructField, String> sql) {
        return list(List.of(schema.fields()), sql);
    }

    /** The SQL of each position below {@code count}, with commas between. */
    public static String list(int count, IntFunction<String> sql) {
        return IntStream.range(0, count).mapToObj(sql).collect(joining(", "));
    }

    public static String cast(String sql, DataType type) {
        return "CAST(" + sql + " AS " + DuckTypes.name(type) + ")";
    }

    /** The body, in which each name stands for its value. Each value is computed once. */
    public static String let(List<String> names, List<String> values, String body) {
        return "invoke(lambda %s: %s, %s)".formatted(String.join(", ", names), body, String.join(", ", values));
    }

    public static String let(String name, String value, String body) {
        return let(List.of(name), List.of(value), body);
    }

    public static String field(String struct, String name) {
        return "struct_extract(" + struct + ", " + text(name) + ")";
    }

    /** The name of a column by its position, from 0. */
    public static String column(int position) {
        return "c" + position;
    }

    public static List<String> columns(int count) {
        return IntStream.range(0, count).mapToObj(DuckSql::column).toList();
    }

    /** The rows as an item of FROM whose columns are named by position. */
    public static String numbered(Rows.OnDuckDb rows) {
        return "(%s) AS numbered(%s)".formatted(rows.sql(), list(rows.schema().size(), DuckSql::column));
    }

    /** A query that gives the rows with the schema's column names. */
    public static String named(Rows.OnDuckDb rows) {
        String[] names = rows.schema().fieldNames();
        return "SELECT " + list(names.length, i -> column(i) + " AS " + name(names[i])) + " FROM " + numbered(rows);
    }
}
