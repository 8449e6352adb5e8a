package dev.lagoa.engine.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagoa.engine.rows.RowBatch;
import dev.lagoa.engine.rows.Utf8Buffer;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.Platform;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one of DuckDB's chunks. It reads the vectors' memory in the layout of DuckDB's C API. That memory is private
 * to the driver, hence the reflection: the public getters take ten times as long.
 */
final class DuckBatch implements RowBatch {
    private static final Field DATA = FieldUtils.getDeclaredField(DuckDBReadableVector.class, "data", true);
    private static final Field VALIDITY = FieldUtils.getDeclaredField(DuckDBReadableVector.class, "validity", true);

    /** A text takes 16 bytes: its length, then up to 12 bytes of its own, or else its first four and its address. */
    private static final int TEXT_BYTES = 16;

    private static final int INLINE_BYTES = 12;
    private static final int LONG_DIGITS = 18;
    private static final long FIRST_PLAIN_DAY = LocalDate.of(1000, 1, 2).toEpochDay();
    private static final long LAST_PLAIN_DAY = LocalDate.of(9999, 12, 30).toEpochDay();

    /** How a column's values are held. */
    enum Form {
        INTEGER,
        DECIMAL,
        WIDE_DECIMAL,
        DATE,
        TIME,
        BOOLEAN,
        FLOATING,
        TEXT;

        /** Empty for a type that is read row by row. */
        static Optional<Form> of(DataType type) {
            if (type instanceof DecimalType decimal) {
                return Optional.of(decimal.precision() > LONG_DIGITS ? WIDE_DECIMAL : DECIMAL);
            }
            if (type instanceof NumericType) {
                return Optional.of(type instanceof IntegralType ? INTEGER : FLOATING);
            }
            return Optional.ofNullable(Map.of(
                            DataTypes.DateType, DATE,
                            DataTypes.TimestampType, TIME,
                            DataTypes.TimestampNTZType, TIME,
                            DataTypes.BooleanType, BOOLEAN,
                            DataTypes.StringType, TEXT)
                    .get(type));
        }

        /** The SQL that gives a value in eight bytes, or as text. */
        String export(String sql, DataType type) {
            return switch (this) {
                case INTEGER, DATE, TIME, BOOLEAN -> DuckSql.cast(DuckValues.export(sql, type), DataTypes.LongType);
                case DECIMAL ->
                    DuckSql.cast(sql, DataTypes.createDecimalType(LONG_DIGITS, ((DecimalType) type).scale()));
                case FLOATING -> DuckSql.cast(sql, DataTypes.DoubleType);
                case WIDE_DECIMAL, TEXT -> DuckSql.cast(sql, DataTypes.StringType);
            };
        }
    }

    private final DataType[] types;
    private final Form[] forms;
    private final int size;

    /** Each value or, for a text, where it ends in {@link #texts}. */
    private final long[][] values;

    private final byte[][] texts;

    /** A bit for each row, which is clear for a null. Empty if none is. */
    private final long[][] valid;

    DuckBatch(DuckDBDataChunkReader chunk, DataType[] types, Form[] forms) {
        this.types = types;
        this.forms = forms;
        size = (int) chunk.rowCount();
        values = new long[forms.length][size];
        texts = new byte[forms.length][];
        valid = new long[forms.length][];
        for (int i = 0; i < forms.length; i++) {
            ByteBuffer bits = memory(VALIDITY, chunk.vector(i));
            valid[i] = new long[bits.remaining() / Long.BYTES];
            bits.asLongBuffer().get(valid[i]);
            ByteBuffer data = memory(DATA, chunk.vector(i));
            if (forms[i] == Form.TEXT || forms[i] == Form.WIDE_DECIMAL) {
                copyTexts(i, data);
            } else {
                data.asLongBuffer().get(values[i]);
            }
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isNull(int row, int column) {
        return valid[column].length > 0 && (valid[column][row >> 6] & (1L << (row & 63))) == 0;
    }

    @Override
    public @Nullable Object value(int row, int column) {
        if (isNull(row, column)) {
            return null;
        }
        long value = values[column][row];
        DataType type = types[column];
        return switch (forms[column]) {
            case INTEGER -> value;
            case DECIMAL -> BigDecimal.valueOf(value, ((DecimalType) type).scale());
            case WIDE_DECIMAL -> new BigDecimal(text(row, column));
            case DATE, TIME -> DuckValues.fromCount(value, type);
            case BOOLEAN -> value != 0;
            case FLOATING ->
                type instanceof FloatType
                        ? (Object) (float) Double.longBitsToDouble(value)
                        : (Object) Double.longBitsToDouble(value);
            case TEXT -> text(row, column);
        };
    }

    @Override
    public void appendText(int row, int column, DataType type, ZoneId zone, Utf8Buffer out) {
        long value = values[column][row];
        Form form = forms[column];
        if (form == Form.TEXT) {
            out.append(texts[column], start(row, column), (int) value);
        } else if (form == Form.INTEGER && value != Long.MIN_VALUE) {
            out.appendDecimal(value, 0);
        } else if (form == Form.DECIMAL) {
            out.appendDecimal(value, ((DecimalType) type).scale());
        } else if (form == Form.DATE && isPlain(value)) {
            appendDate(LocalDate.ofEpochDay(value), out);
        } else if (form == Form.TIME && isPlain(Math.floorDiv(value, TimeUnit.DAYS.toMicros(1)))) {
            Instant time = Instant.EPOCH.plus(value, ChronoUnit.MICROS);
            appendTime(LocalDateTime.ofInstant(time, type instanceof TimestampType ? zone : ZoneOffset.UTC), out);
        } else {
            RowBatch.super.appendText(row, column, type, zone, out);
        }
    }

    /** Whether its year has four digits in any zone. */
    private static boolean isPlain(long day) {
        return day >= FIRST_PLAIN_DAY && day <= LAST_PLAIN_DAY;
    }

    private static void appendDate(LocalDate date, Utf8Buffer out) {
        out.appendDigits(date.getYear(), 4);
        out.append('-');
        out.appendDigits(date.getMonthValue(), 2);
        out.append('-');
        out.appendDigits(date.getDayOfMonth(), 2);
    }

    private static void appendTime(LocalDateTime time, Utf8Buffer out) {
        appendDate(time.toLocalDate(), out);
        out.append(' ');
        out.appendDigits(time.getHour(), 2);
        out.append(':');
        out.appendDigits(time.getMinute(), 2);
        out.append(':');
        out.appendDigits(time.getSecond(), 2);
        int fraction = time.getNano();
        if (fraction > 0) {
            int digits = 9;
            for (; fraction % 10 == 0; fraction /= 10) {
                digits--;
            }
            out.append('.');
            out.appendDigits(fraction, digits);
        }
    }

    private String text(int row, int column) {
        int start = start(row, column);
        return new String(texts[column], start, (int) values[column][row] - start, UTF_8);
    }

    private int start(int row, int column) {
        return row == 0 ? 0 : (int) values[column][row - 1];
    }

    private void copyTexts(int column, ByteBuffer data) {
        int end = 0;
        for (int row = 0; row < size; row++) {
            // The slot of a null holds anything.
            end = Math.addExact(end, isNull(row, column) ? 0 : data.getInt(row * TEXT_BYTES));
            values[column][row] = end;
        }
        texts[column] = new byte[end];
        for (int row = 0; row < size; row++) {
            int start = start(row, column);
            int length = (int) values[column][row] - start;
            if (length <= INLINE_BYTES) {
                data.get(row * TEXT_BYTES + Integer.BYTES, texts[column], start, length);
            } else {
                long address = data.getLong(row * TEXT_BYTES + Long.BYTES);
                Platform.copyMemory(null, address, texts[column], (long) Platform.BYTE_ARRAY_OFFSET + start, length);
            }
        }
    }

    private static ByteBuffer memory(Field field, DuckDBReadableVector vector) {
        try {
            ByteBuffer bytes = (ByteBuffer) field.get(vector);
            return bytes == null
                    ? ByteBuffer.allocate(0)
                    : bytes.duplicate().clear().order(ByteOrder.nativeOrder());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
