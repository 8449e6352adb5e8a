package dev.lagoa.lakehouse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.lagoa.engine.Rows;
import dev.lagoa.error.LagoaException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The queries of a merge, which mean what Delta's {@code UPDATE SET *} and {@code INSERT *} do.
 *
 * @param given the new rows, with all the table's columns
 * @param givenColumns the columns that they came with; a matched row keeps its values in the others
 */
record Merge(Lakehouse lakehouse, String table, Rows given, StructType givenColumns, List<String> key) {
    /** Refuses a key that is null or repeated: no one result would then be right. */
    void checkKeys() {
        List<StructField> columns = keyColumns();
        refuse(queries().sample(queries().withNulls(given, columns), columns), "NULL_KEY", "have no value in");
        refuse(queries().sample(queries().repeated(given, columns), columns), "DUPLICATE_KEY", "repeat");
    }

    /** The files that hold a row with one of the new keys. */
    List<DataFile> touched(TableLayout layout, List<DataFile> files) {
        Rows stored = new FileRows(lakehouse, layout, files).withFileNames();
        String sql = "SELECT DISTINCT s.%s FROM s JOIN g ON %s".formatted(stored.column(FileRows.FILE_NAME), sameKey());
        Rows found = queries()
                .select(sql, Map.of("s", stored, "g", given), new StructType().add("file", DataTypes.StringType));
        Set<String> names = lakehouse.engines().collect(found).stream()
                .map(row -> String.valueOf(row.get(0)))
                .collect(toSet());
        // Spark gives a file's name as a URI has it.
        return files.stream()
                .filter(file -> names.contains(DataFile.nameOf(file.location()))
                        || names.contains(DataFile.nameOf(file.path())))
                .toList();
    }

    /** The stored rows as the new ones change them, then the new rows that match none. */
    Rows appliedTo(Rows stored) {
        String unmatched = "g." + given.column(keyColumns().get(0).name()) + " IS NULL";
        String columns = Arrays.stream(given.schema().fields())
                .map(field -> {
                    String column = given.column(field.name());
                    return TableSchemas.indexOf(givenColumns, field.name()).isEmpty()
                            ? "s." + column
                            : "CASE WHEN %1$s THEN s.%2$s ELSE g.%2$s END".formatted(unmatched, column);
                })
                .collect(joining(", "));
        String sql = """
                SELECT %1$s FROM s LEFT JOIN g ON %2$s
                UNION ALL SELECT * FROM g WHERE NOT EXISTS (SELECT 1 FROM s WHERE %2$s)""";
        return queries().select(sql.formatted(columns, sameKey()), Map.of("s", stored, "g", given), given.schema());
    }

    private String sameKey() {
        return keyColumns().stream()
                .map(field -> given.column(field.name()))
                .map(column -> "s." + column + " = g." + column)
                .collect(joining(" AND "));
    }

    private List<StructField> keyColumns() {
        return key.stream()
                .map(name -> TableSchemas.column(table, givenColumns, name))
                .map(field -> TableSchemas.column(table, given.schema(), field.name()))
                .map(this::checkedType)
                .distinct()
                .toList();
    }

    private StructField checkedType(StructField field) {
        if (!(field.dataType() instanceof AtomicType)) {
            throw new LagoaException(
                    "INVALID_KEY",
                    "Column '%s' of table '%s' is %s, which cannot be a key. Choose columns that hold single values."
                            .formatted(field.name(), table, field.dataType().simpleString()));
        }
        return field;
    }

    private void refuse(List<String> sample, String condition, String problem) {
        if (!sample.isEmpty()) {
            throw new LagoaException(
                    condition,
                    "Some new rows for table '%s' %s the key (%s), so none was merged. Correct them, or change the key:%s"
                            .formatted(table, problem, String.join(", ", key), RowQueries.indented(sample)));
        }
    }

    private RowQueries queries() {
        return new RowQueries(lakehouse.engines());
    }
}
