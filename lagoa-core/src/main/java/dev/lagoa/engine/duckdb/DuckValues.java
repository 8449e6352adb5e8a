package dev.lagoa.engine.duckdb;

import static java.util.stream.Collectors.joining;

import java.sql.Blob;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** Carries values out of DuckDB. Dates and times travel as counts, which no time zone or calendar can shift. */
final class DuckValues {
    private DuckValues() {}

    /** The SQL that gives a value in the form that {@link #read} takes. */
    static String export(String sql, DataType type) {
        if (!DuckTypes.holds(type, inner -> inner instanceof DatetimeType || inner instanceof MapType)) {
            return sql;
        }
        if (type instanceof ArrayType array) {
            return exportEach(sql, array.elementType());
        }
        if (type instanceof MapType map) {
            return exportEach("map_entries(" + sql + ")", entryType(map));
        }
        if (type instanceof StructType struct) {
            return Arrays.stream(struct.fields())
                    .map(field -> DuckSql.text(field.name()) + ": "
                            + export(
                                    "struct_extract(" + sql + ", " + DuckSql.text(field.name()) + ")",
                                    field.dataType()))
                    .collect(joining(", ", "CASE WHEN " + sql + " IS NOT NULL THEN {", "} END"));
        }
        return type instanceof DateType ? "(" + sql + " - DATE '1970-01-01')" : "epoch_us(" + sql + ")";
    }

    static @Nullable Object read(@Nullable Object value, DataType type) throws SQLException {
        if (value == null) {
            return null;
        }
        if (type instanceof DateType) {
            return LocalDate.ofEpochDay(((Number) value).longValue());
        }
        if (type instanceof TimestampType) {
            return instant((Long) value);
        }
        if (type instanceof TimestampNTZType) {
            return LocalDateTime.ofInstant(instant((Long) value), ZoneOffset.UTC);
        }
        if (type instanceof DayTimeIntervalType) {
            return Duration.of((Long) value, ChronoUnit.MICROS);
        }
        if (type instanceof YearMonthIntervalType) {
            return Period.ofMonths((Integer) value).normalized();
        }
        if (value instanceof Blob blob) {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
        }
        return readNested(value, type);
    }

    private static Object readNested(Object value, DataType type) throws SQLException {
        if (type instanceof ArrayType array) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : (Object[]) ((java.sql.Array) value).getArray()) {
                items.add(read(item, array.elementType()));
            }
            return items;
        }
        if (type instanceof MapType map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Object entry : (List<?>) readNested(value, DataTypes.createArrayType(entryType(map)))) {
                entries.put(((Row) entry).get(0), ((Row) entry).get(1));
            }
            return entries;
        }
        if (type instanceof StructType struct) {
            @Nullable Object[] fields = ((Struct) value).getAttributes();
            for (int i = 0; i < fields.length; i++) {
                fields[i] = read(fields[i], struct.fields()[i].dataType());
            }
            return RowFactory.create(fields);
        }
        return value;
    }

    private static String exportEach(String list, DataType itemType) {
        return "list_transform(%s, lambda item: %s)".formatted(list, export("item", itemType));
    }

    private static StructType entryType(MapType map) {
        return new StructType().add("key", map.keyType()).add("value", map.valueType());
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
