package dev.lagoa.engine;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ToPrettyString;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Moves values between Spark's rows and the Java values that {@link Rows} describes. */
public final class SparkValues {
    private SparkValues() {}

    public static List<@Nullable Object> fromSpark(Row row) {
        List<@Nullable Object> values = new ArrayList<>(row.length());
        for (int i = 0; i < row.length(); i++) {
            values.add(fromSpark(row.get(i)));
        }
        return values;
    }

    private static @Nullable Object fromSpark(@Nullable Object value) {
        if (value instanceof java.sql.Date date) {
            return LocalDate.ofEpochDay(DateTimeUtils.fromJavaDate(date));
        }
        if (value instanceof java.sql.Timestamp time) {
            return DateTimeUtils.microsToInstant(DateTimeUtils.fromJavaTimestamp(time));
        }
        if (value instanceof Row row) {
            return RowFactory.create(fromSpark(row).toArray());
        }
        if (value instanceof scala.collection.Seq<?> items) {
            List<@Nullable Object> list = new ArrayList<>();
            CollectionConverters.asJava(items).forEach(item -> list.add(fromSpark(item)));
            return list;
        }
        if (value instanceof scala.collection.Map<?, ?> entries) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            CollectionConverters.asJava(entries).forEach((key, item) -> map.put(fromSpark(key), fromSpark(item)));
            return map;
        }
        return value;
    }

    /** The value as Spark's {@code show()} prints it, in UTC. */
    public static String text(@Nullable Object value, DataType type) {
        return text(value, type, ZoneOffset.UTC);
    }

    public static String text(@Nullable Object value, DataType type, ZoneId zone) {
        if (value == null) {
            return "NULL";
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof LocalDate) {
            return value.toString();
        }
        Literal literal = new Literal(toCatalyst(value, type), type);
        return new ToPrettyString(literal, scala.Option.apply(zone.getId()))
                .eval(null)
                .toString();
    }

    /** The value as Spark holds it inside a plan. */
    public static @Nullable Object toCatalyst(@Nullable Object value, DataType type) {
        if (value instanceof List<?> items && type instanceof ArrayType array) {
            return toArray(items, array.elementType());
        }
        if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
            return new ArrayBasedMapData(
                    toArray(entries.keySet(), map.keyType()), toArray(entries.values(), map.valueType()));
        }
        if (value instanceof Row row && type instanceof StructType struct) {
            return new GenericInternalRow(IntStream.range(0, row.length())
                    .mapToObj(i -> toCatalyst(row.get(i), struct.fields()[i].dataType()))
                    .toArray());
        }
        if (value instanceof LocalDate date) {
            return DateTimeUtils.localDateToDays(date);
        }
        if (value instanceof Instant time) {
            return DateTimeUtils.instantToMicros(time);
        }
        return CatalystTypeConverters.createToCatalystConverter(type).apply(value);
    }

    private static ArrayData toArray(Collection<?> items, DataType type) {
        return new GenericArrayData(
                items.stream().map(item -> toCatalyst(item, type)).toArray());
    }
}
