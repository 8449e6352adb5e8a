package dev.lagoa.web.views;

import dev.lagoa.engine.Engines;
import dev.lagoa.engine.rows.RowCursor;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.rows.SparkValues;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, each value as Spark's {@code show()} prints it: text keeps the digits that a browser's numbers would round.
 *
 * @param more whether rows were left out after these
 */
public record Grid(List<Heading> columns, List<List<@Nullable String>> rows, boolean more) {
    /** {@code kind} is {@code number}, {@code time} or {@code other}. */
    public record Heading(String name, String type, String kind) {
        public static List<Heading> of(StructType schema) {
            return Arrays.stream(schema.fields())
                    .map(field -> new Heading(field.name(), field.dataType().catalogString(), kind(field.dataType())))
                    .toList();
        }

        private static String kind(DataType type) {
            if (type instanceof NumericType) {
                return "number";
            }
            return type instanceof DateType || type instanceof TimestampType || type instanceof TimestampNTZType
                    ? "time"
                    : "other";
        }
    }

    public static final int MAX_CELL = 2000;
    public static final int MAX_CHARACTERS = 8_000_000;

    /** About what a value costs in JSON beyond its text. */
    private static final int CELL_COST = 4;

    /** Reads one page of the rows. The engine computes only one row more than the page. */
    public static Grid of(Rows rows, int skip, int most, ZoneId zone, Engines engines) {
        StructField[] fields = rows.schema().fields();
        List<List<@Nullable String>> texts = new ArrayList<>();
        long characters = 0;
        try (RowCursor cursor = engines.open(rows.slice(skip, most + 1))) {
            while (texts.size() < most && characters < MAX_CHARACTERS && cursor.hasNext()) {
                List<@Nullable Object> values = cursor.next();
                List<@Nullable String> row = new ArrayList<>();
                for (int i = 0; i < fields.length; i++) {
                    String text = text(values.get(i), fields[i].dataType(), zone);
                    characters += StringUtils.length(text) + CELL_COST;
                    row.add(text);
                }
                texts.add(row);
            }
            return new Grid(Heading.of(rows.schema()), texts, cursor.hasNext());
        }
    }

    static @Nullable String text(@Nullable Object value, DataType type, ZoneId zone) {
        return value == null ? null : StringUtils.abbreviate(SparkValues.text(value, type, zone), "…", MAX_CELL);
    }
}
