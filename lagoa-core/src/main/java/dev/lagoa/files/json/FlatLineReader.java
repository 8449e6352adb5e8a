package dev.lagoa.files.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.RecordReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual JSON Lines where they lie, with no copy: flat records, their fields in a known order, with no escape
 * or exponent. From the first record that is not so, the rest goes to {@link JsonReader}.
 */
final class FlatLineReader implements RecordReader {
    private static final int UNUSUAL = -1;
    private static final int LONGEST_NUMBER = 100;
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    /** Zeros follow the text, at which every scan stops. */
    private final byte[] bytes;

    private final int length;
    private final byte[][] keys;
    private final Cells cells;
    private final IOFunction<InputStream, RecordReader> general;
    private int position;
    private @Nullable RecordReader rest;

    FlatLineReader(
            SourceFile file,
            InputStream piece,
            int length,
            List<String> fields,
            IOFunction<InputStream, RecordReader> general)
            throws IOException {
        this.bytes = new byte[length + Long.BYTES];
        this.length = length;
        IOUtils.readFully(piece, bytes, 0, length);
        this.keys = fields.stream()
                .map(field ->
                        ('"' + new String(JsonStringEncoder.getInstance().quoteAsString(field)) + '"').getBytes(UTF_8))
                .toArray(byte[][]::new);
        this.general = general;
        this.cells = new Cells(file, UTF_8);
        cells.makeRoom(keys.length);
        cells.bytes = bytes;
    }

    @Override
    public @Nullable Cells next() throws IOException {
        if (rest != null) {
            return rest.next();
        }
        int start = skipSpace(position);
        if (start == length) {
            return null;
        }
        position = readRecord(start);
        if (position == UNUSUAL) {
            rest = general.apply(new ByteArrayInputStream(bytes, start, length - start));
            return rest.next();
        }
        return cells;
    }

    /** Gives the place after the record. */
    private int readRecord(int start) {
        if (bytes[start] != '{') {
            return UNUSUAL;
        }
        cells.clear(cells.line + 1);
        int at = start;
        do {
            at = readKey(skipSpace(at + 1));
            at = at == UNUSUAL ? UNUSUAL : readValue(at, cells.count++);
            if (at == UNUSUAL) {
                return UNUSUAL;
            }
            at = skipSpace(at);
        } while (bytes[at] == ',');
        return bytes[at] == '}' ? at + 1 : UNUSUAL;
    }

    /** Passes over the fields that the record leaves out, and gives the place of the value. */
    private int readKey(int at) {
        for (; cells.count < keys.length; cells.count++) {
            if (has(at, keys[cells.count])) {
                int colon = skipSpace(at + keys[cells.count].length);
                return bytes[colon] == ':' ? skipSpace(colon + 1) : UNUSUAL;
            }
            mark(cells.count, 0, 0, Cells.TEXT);
        }
        return UNUSUAL;
    }

    private int readValue(int at, int index) {
        if (bytes[at] == '"') {
            int end = at + 1;
            while (bytes[end] != '"' && bytes[end] != '\\' && (bytes[end] & 0xE0) != 0) {
                end++;
            }
            mark(index, at + 1, end, Cells.EXACT);
            return bytes[end] == '"' ? end + 1 : UNUSUAL;
        }
        if (bytes[at] <= '9') {
            return readNumber(at, index);
        }
        if (has(at, NULL)) {
            mark(index, 0, 0, Cells.TEXT);
            return at + NULL.length;
        }
        int end = has(at, TRUE) ? at + TRUE.length : has(at, FALSE) ? at + FALSE.length : UNUSUAL;
        mark(index, at, end, Cells.EXACT);
        return end;
    }

    private int readNumber(int at, int index) {
        int first = bytes[at] == '-' ? at + 1 : at;
        int point = skipDigits(first);
        int end = bytes[point] == '.' ? skipDigits(point + 1) : point;
        mark(index, at, end, Cells.NUMBER);
        boolean wellFormed = point > first && (bytes[first] != '0' || point == first + 1) && end != point + 1;
        return wellFormed && end - at <= LONGEST_NUMBER ? end : UNUSUAL;
    }

    private void mark(int index, int from, int to, byte kind) {
        cells.starts[index] = from;
        cells.ends[index] = to;
        cells.kinds[index] = kind;
    }

    private boolean has(int at, byte[] word) {
        return at + word.length <= length && Arrays.equals(bytes, at, at + word.length, word, 0, word.length);
    }

    private int skipDigits(int from) {
        int at = from;
        while (bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    private int skipSpace(int from) {
        int at = from;
        while (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t') {
            at++;
        }
        return at;
    }

    @Override
    public void close() throws IOException {
        if (rest != null) {
            rest.close();
        }
    }
}
