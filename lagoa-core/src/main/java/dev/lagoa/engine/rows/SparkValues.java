package dev.lagoa.engine.rows;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.ToPrettyString;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;

/** Moves values between Spark's rows and the Java values that {@link Rows} describes. */
public final class SparkValues {
    private SparkValues() {}

    /** The values of one of Spark's internal rows. Its public rows would shift dates near 1582 to another calendar. */
    public static List<@Nullable Object> fromCatalyst(InternalRow row, StructType schema) {
        List<@Nullable Object> values = new ArrayList<>(schema.size());
        for (StructField field : schema.fields()) {
            values.add(item(row, values.size(), field.dataType()));
        }
        return values;
    }

    private static @Nullable Object item(SpecializedGetters values, int position, DataType type) {
        if (values.isNullAt(position)) {
            return null;
        }
        Object value = values.get(position, type);
        if (type instanceof DateType) {
            return LocalDate.ofEpochDay((Integer) value);
        }
        if (type instanceof TimestampType) {
            return DateTimeUtils.microsToInstant((Long) value);
        }
        if (type instanceof StructType struct) {
            return RowFactory.create(fromCatalyst((InternalRow) value, struct).toArray());
        }
        if (type instanceof ArrayType array) {
            return items((ArrayData) value, array.elementType());
        }
        if (type instanceof MapType map) {
            Iterator<@Nullable Object> items =
                    items(((MapData) value).valueArray(), map.valueType()).iterator();
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            items(((MapData) value).keyArray(), map.keyType()).forEach(key -> entries.put(key, items.next()));
            return entries;
        }
        return CatalystTypeConverters.convertToScala(value, type);
    }

    private static List<@Nullable Object> items(ArrayData array, DataType type) {
        List<@Nullable Object> items = new ArrayList<>(array.numElements());
        for (int i = 0; i < array.numElements(); i++) {
            items.add(item(array, i, type));
        }
        return items;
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

    /** The work, for another thread, on which {@link #text} then follows this thread's settings. */
    public static Runnable withTheseSettings(Runnable work) {
        SQLConf settings = SQLConf.get();
        return () -> SQLConf.withExistingConf(settings, () -> {
            work.run();
            return BoxedUnit.UNIT;
        });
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
