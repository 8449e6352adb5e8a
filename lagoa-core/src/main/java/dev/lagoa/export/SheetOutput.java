package dev.lagoa.export;

import dev.lagoa.engine.rows.SparkValues;
import dev.lagoa.error.LagoaException;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes rows as a workbook. Text is never a formula, and a value that Excel would alter is written as text. */
record SheetOutput(Worksheet sheet, ZoneId zone) {
    private static final int MAX_ROWS = 1_048_575;
    private static final int MAX_CHARACTERS = 32_767;
    private static final int EXACT_DIGITS = 15;
    private static final int FLUSH_ROWS = 1000;
    private static final LocalDateTime SERIAL_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final LocalDateTime FIRST_DAY = LocalDateTime.of(1900, 3, 1, 0, 0);

    /** What XML cannot hold, and the start of anything that would be read as the escape for it. */
    private static final Pattern UNWRITABLE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

    static long write(StructType schema, Iterator<List<@Nullable Object>> rows, ZoneId zone, OutputStream out)
            throws IOException {
        Workbook workbook = new Workbook(out, "Lagoa", "1.0");
        SheetOutput output = new SheetOutput(workbook.newWorksheet("Lagoa"), zone);
        StructField[] fields = schema.fields();
        for (int i = 0; i < fields.length; i++) {
            output.writeText(0, i, fields[i].name());
            output.sheet.style(0, i).bold().set();
            // Excel shows a date that is wider than its column as ####.
            output.sheet.width(i, Math.min(60, Math.max(20, fields[i].name().length() + 2)));
        }
        output.sheet.freezePane(0, 1);
        int count = 0;
        while (rows.hasNext()) {
            if (++count > MAX_ROWS) {
                throw LagoaException.of("LIMIT_EXCEEDED.SHEET_ROWS", MAX_ROWS);
            }
            List<@Nullable Object> row = rows.next();
            for (int i = 0; i < fields.length; i++) {
                Object value = row.get(i);
                if (value != null) {
                    output.writeValue(count, i, value, fields[i].dataType());
                }
            }
            if (count % FLUSH_ROWS == 0) {
                output.sheet.flush();
            }
        }
        workbook.finish();
        return count;
    }

    private void writeValue(int row, int column, Object value, DataType type) {
        LocalDateTime time = timeOf(value);
        if (value instanceof Boolean flag) {
            sheet.value(row, column, flag);
        } else if (value instanceof Number number && isExact(number)) {
            sheet.value(row, column, number);
        } else if (time != null && !time.isBefore(FIRST_DAY) && time.getYear() <= 9999) {
            sheet.value(row, column, ChronoUnit.MILLIS.between(SERIAL_ZERO, time) / 86_400_000.0);
            sheet.style(row, column)
                    .format(type instanceof DateType ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss")
                    .set();
        } else {
            writeText(row, column, SparkValues.text(value, type, zone));
        }
    }

    private static boolean isExact(Number number) {
        if (number instanceof Double || number instanceof Float) {
            return Double.isFinite(number.doubleValue());
        }
        return new BigDecimal(number.toString()).stripTrailingZeros().precision() <= EXACT_DIGITS;
    }

    private @Nullable LocalDateTime timeOf(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        if (value instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, zone);
        }
        return value instanceof LocalDateTime time ? time : null;
    }

    private void writeText(int row, int column, String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw LagoaException.of("LIMIT_EXCEEDED.SHEET_CELL", MAX_CHARACTERS, column + 1, row);
        }
        String escaped = UNWRITABLE
                .matcher(text)
                .replaceAll(c -> "_x%04X_".formatted(c.group().codePointAt(0)));
        sheet.inlineString(row, column, escaped);
    }
}
