package dev.lagoa.engine.duckdb.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * The form of CSV that DuckDB and Spark read alike: every line has every field, quotes only wrap a whole field that has
 * no quote, backslash or line break, and each value is written in the one plain way of its type. The source reader
 * cannot check this, since it accepts what Spark reads differently. A regular expression for each line was measured at
 * 3.3 s for a 240 MB file, against 0.75 s for the loop here.
 */
record PlainCsv(char separator, boolean header, String nullText, List<DataType> types) {
    private static final Map<DataType, Kind> KINDS = Map.of(
            DataTypes.StringType, Kind.TEXT,
            DataTypes.IntegerType, Kind.INT,
            DataTypes.LongType, Kind.LONG,
            DataTypes.DoubleType, Kind.DOUBLE,
            DataTypes.DateType, Kind.DATE,
            DataTypes.TimestampType, Kind.TIMESTAMP);

    private enum Kind {
        TEXT,
        INT,
        LONG,
        DOUBLE,
        DATE,
        TIMESTAMP
    }

    private record Version(PlainCsv form, Path file, long size, FileTime modified) {}

    private static final int LONGEST_LINE = 1 << 20;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    /** Each digit is the highest that may stand there. A day that no month has is an error in DuckDB. */
    private static final String HIGHEST_TIME = "9999-19-39 29:59:59";

    private static final Cache<Version, Boolean> KNOWN =
            CacheBuilder.newBuilder().maximumSize(10_000).build();

    static boolean holds(DataType type) {
        return KINDS.containsKey(type);
    }

    /** Whether the file has this form and this size. It is read through once for each time that it changes. */
    boolean describes(Path file, long size) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            if (size == 0 || now.size() != size) {
                return false;
            }
            return KNOWN.get(new Version(this, file, size, now.lastModifiedTime()), () -> {
                try (InputStream in = Files.newInputStream(file)) {
                    return new Check(this).all(in);
                }
            });
        } catch (IOException | ExecutionException unreadable) {
            // Spark will say what is wrong with it.
            return false;
        }
    }

    private static final class Check {
        private final byte[] bytes = new byte[LONGEST_LINE + 1];
        private final byte separator;
        private final byte[] nullText;
        private final Kind[] kinds;
        private boolean isHeader;

        Check(PlainCsv form) {
            separator = (byte) form.separator();
            nullText = form.nullText().getBytes(ISO_8859_1);
            kinds = form.types().stream().map(KINDS::get).toArray(Kind[]::new);
            isHeader = form.header();
        }

        boolean all(InputStream in) throws IOException {
            int end = in.readNBytes(bytes, 0, LONGEST_LINE);
            int at = Arrays.equals(bytes, 0, 3, BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
            while (at < end) {
                int whole = end;
                if (end < LONGEST_LINE && bytes[end - 1] != '\n') {
                    // The last line need not end.
                    bytes[end] = '\n';
                    whole = ++end;
                }
                while (whole > at && bytes[whole - 1] != '\n') {
                    whole--;
                }
                if (whole == at) {
                    return false;
                }
                while (at < whole) {
                    at = afterLine(at);
                    if (at < 0) {
                        return false;
                    }
                    isHeader = false;
                }
                int rest = end - whole;
                System.arraycopy(bytes, whole, bytes, 0, rest);
                end = rest + in.readNBytes(bytes, rest, LONGEST_LINE - rest);
                at = 0;
            }
            return true;
        }

        /** Where the next line starts, or -1 if this one is not plain. */
        private int afterLine(int start) {
            int at = start;
            boolean blank = true;
            for (int column = 0; column < kinds.length; column++) {
                boolean quoted = bytes[at] == '"';
                int from = quoted ? ++at : at;
                byte stop = quoted ? (byte) '\\' : separator;
                while (bytes[at] != stop && bytes[at] != '"' && (bytes[at] & 0xE0) != 0) {
                    blank &= bytes[at++] == ' ';
                }
                if (!(isHeader || isValue(kinds[column], from, at)) || (quoted && (at == from || bytes[at++] != '"'))) {
                    return -1;
                }
                if (column < kinds.length - 1 && bytes[at++] != separator) {
                    return -1;
                }
            }
            if (bytes[at] == '\r') {
                at++;
            }
            // Spark drops a line that is only white space.
            return bytes[at] == '\n' && !(blank && (separator == '\t' || kinds.length == 1)) ? at + 1 : -1;
        }

        private boolean isValue(Kind kind, int from, int to) {
            boolean plain = switch (kind) {
                case TEXT -> true;
                case INT -> to - from <= 9 && isNumber(from, to, false);
                case LONG -> to - from <= 18 && isNumber(from, to, false);
                case DOUBLE -> to - from <= 40 && isNumber(from, to, true);
                case DATE -> to - from == 10 && isTime(from, to);
                case TIMESTAMP -> to - from == HIGHEST_TIME.length() && isTime(from, to);
            };
            return plain || from == to || Arrays.equals(bytes, from, to, nullText, 0, nullText.length);
        }

        private boolean isNumber(int from, int to, boolean mayHavePoint) {
            int start = bytes[from] == '-' ? from + 1 : from;
            int point = afterDigits(start, to);
            return point > start
                    && (point == to
                            || (mayHavePoint
                                    && bytes[point] == '.'
                                    && point + 1 < to
                                    && afterDigits(point + 1, to) == to));
        }

        private int afterDigits(int from, int to) {
            int at = from;
            while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
                at++;
            }
            return at;
        }

        private boolean isTime(int from, int to) {
            for (int at = from; at < to; at++) {
                char highest = HIGHEST_TIME.charAt(at - from);
                boolean fits =
                        Character.isDigit(highest) ? bytes[at] >= '0' && bytes[at] <= highest : bytes[at] == highest;
                if (!fits) {
                    return false;
                }
            }
            // Older dates have two calendars, and only DuckDB has the hour 24.
            return twoDigits(from) >= 16 && (to - from == 10 || twoDigits(from + 11) < 24);
        }

        private int twoDigits(int at) {
            return (bytes[at] - '0') * 10 + bytes[at + 1] - '0';
        }
    }
}
