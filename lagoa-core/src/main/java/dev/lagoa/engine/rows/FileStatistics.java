package dev.lagoa.engine.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Builds the statistics of one data file as Delta's log holds them. Readers skip files by them, so they must be exact. */
public final class FileStatistics {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final DateTimeFormatter MILLISECONDS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final int LONGEST_TEXT = 64;

    private final ObjectNode root = JSON.objectNode();
    private final ObjectNode minimums;
    private final ObjectNode maximums;
    private final ObjectNode nulls;

    public FileStatistics(long rows) {
        root.put("numRecords", rows);
        minimums = root.putObject("minValues");
        maximums = root.putObject("maxValues");
        nulls = root.putObject("nullCount");
    }

    public void nulls(String column, long count) {
        nulls.put(column, count);
    }

    /** Records the true least and greatest values, where the log can hold both. */
    public void range(String column, Object least, Object greatest) {
        JsonNode minimum = json(least);
        JsonNode maximum = json(greatest);
        if (minimum != null && maximum != null) {
            minimums.set(column, minimum);
            maximums.set(column, maximum);
        }
    }

    public String jsonWithout(String hiddenColumn) {
        List.of(minimums, maximums, nulls).forEach(values -> values.remove(hiddenColumn));
        return root.toString();
    }

    private static @Nullable JsonNode json(Object value) {
        if (value instanceof String text) {
            return text.length() <= LONGEST_TEXT ? JSON.textNode(text) : null;
        }
        if (value instanceof LocalDate date) {
            return isPlainYear(date.getYear()) ? JSON.textNode(date.toString()) : null;
        }
        if (value instanceof Instant time) {
            // The protocol cuts times to milliseconds, and readers allow for it.
            return isPlainYear(time.atOffset(ZoneOffset.UTC).getYear())
                    ? JSON.textNode(MILLISECONDS.format(time))
                    : null;
        }
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Double.isFinite(number) ? JSON.numberNode(number) : null;
        }
        if (value instanceof BigDecimal decimal) {
            // Some readers parse the number as a double.
            return decimal.precision() <= 15 ? JSON.rawValueNode(new RawValue(decimal.toPlainString())) : null;
        }
        return value instanceof Number number ? JSON.numberNode(number.longValue()) : null;
    }

    private static boolean isPlainYear(int year) {
        return year >= 1 && year <= 9999;
    }
}
