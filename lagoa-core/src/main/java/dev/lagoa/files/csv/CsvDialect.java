package dev.lagoa.files.csv;

import dev.lagoa.error.LagoaException;
import dev.lagoa.files.DecimalMark;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Dialect;
import dev.lagoa.files.cells.NumberParser;
import dev.lagoa.files.cells.Token;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.commons.lang3.StringUtils;

/**
 * How a delimited text file is written.
 *
 * @param hinted whether its first line is Excel's {@code sep=;}
 * @param guarded whether Lagoa wrote it with a {@link FormulaGuard}
 * @param splittable whether it can be read from the middle, and so by several threads
 */
public record CsvDialect(
        String encoding, byte delimiter, byte quote, boolean trims, boolean hinted, boolean guarded, boolean splittable)
        implements Dialect {

    public static final byte NONE = ReadOptions.NO_CHARACTER;

    /** In order of preference, since commas also turn up in names and numbers. */
    private static final byte[] DELIMITERS = {'\t', ';', '|', ','};

    /** The encodings whose bytes are cut as they are; any other becomes UTF-8 on the way in. */
    private static final Set<String> DIRECT = Set.of("US-ASCII", "UTF-8", "windows-1252", "ISO-8859-1");

    private static final Pattern HINT =
            Pattern.compile("(?:\357\273\277)?\"?(?i:sep)=([\\p{Punct}\t ])\"?[,;\t]*[\r\n]");
    private static final int SAMPLE_BYTES = 1 << 16;
    private static final int SAMPLE_ROWS = 100;

    public static CsvDialect detect(SourceFile file, ReadOptions options, Charset charset) throws IOException {
        boolean splittable = DIRECT.contains(charset.name()) && !file.isGzip();
        CsvDialect whole = new CsvDialect(charset.name(), NONE, NONE, !options.allText(), false, false, splittable);
        byte[] sample = whole.sample(file);
        Matcher hint = HINT.matcher(new String(sample, 0, Math.min(sample.length, 200), StandardCharsets.ISO_8859_1));
        boolean hinted = hint.lookingAt();
        Byte delimiter = options.delimiter();
        if (delimiter == null) {
            delimiter = hinted ? (byte) hint.group(1).charAt(0) : whole.findDelimiter(file, sample, options.quote());
        }
        boolean guarded = (delimiter == ',' || delimiter == NONE)
                && options.quote() == '"'
                && (charset.equals(StandardCharsets.UTF_8) || charset.equals(StandardCharsets.US_ASCII))
                && FormulaGuard.isMarked(cut(file, sample, delimiter, options.quote()));
        return new CsvDialect(charset.name(), delimiter, options.quote(), whole.trims, hinted, guarded, splittable);
    }

    /** The first lines, whole. */
    private byte[] sample(SourceFile file) throws IOException {
        StringBuilder lines = new StringBuilder();
        try (CsvReader reader = new CsvDialect(encoding, NONE, NONE, false, false, false, splittable).open(file)) {
            int rows = 0;
            for (Cells row = reader.next(); row != null; row = reader.next()) {
                lines.append(new String(
                                row.bytes, row.starts[0], row.ends[0] - row.starts[0], StandardCharsets.ISO_8859_1))
                        .append('\n');
                if (++rows >= SAMPLE_ROWS * 10 || (lines.length() > SAMPLE_BYTES && rows > 10)) {
                    break;
                }
            }
        }
        // NUL pads text, and 0x1A ends it; the other low control characters are the mark of a binary file.
        if (lines.chars().limit(1000).filter(c -> c > 1 && c < '\b').count() > 3) {
            throw file.error("UNSUPPORTED_FILE.BINARY");
        }
        return lines.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The delimiter that cuts the longest run of lines into the same number of cells. */
    private byte findDelimiter(SourceFile file, byte[] sample, byte quoteMark) throws IOException {
        byte best = NONE;
        int bestRun = 0;
        for (byte candidate : DELIMITERS) {
            List<Cells> rows = cut(file, sample, candidate, quoteMark);
            int run = longestRun(rows);
            if (run > bestRun && !isOneColumn(rows, run, candidate)) {
                best = candidate;
                bestRun = run;
            }
        }
        return best;
    }

    private static List<Cells> cut(SourceFile file, byte[] sample, byte candidate, byte quoteMark) throws IOException {
        CsvDialect trial = new CsvDialect("ISO-8859-1", candidate, quoteMark, true, false, false, false);
        CsvReader reader =
                new CsvReader(new ByteArrayInputStream(sample), file, trial, StandardCharsets.ISO_8859_1, 0, 1);
        List<Cells> rows = new ArrayList<>();
        try {
            for (Cells row = reader.next(); row != null && rows.size() < SAMPLE_ROWS; row = reader.next()) {
                if (!row.isBlank()) {
                    rows.add(row.copy());
                }
            }
        } catch (LagoaException e) {
            // The sample may end inside quotes, which is harmless. A first line that is too wide is a real error.
            if (rows.isEmpty() && e.condition().equals("LIMIT_EXCEEDED")) {
                throw e;
            }
        }
        return rows;
    }

    private static int longestRun(List<Cells> rows) {
        int longest = 0;
        int run = 0;
        int width = 0;
        for (Cells row : rows) {
            run = row.count == width ? run + 1 : 1;
            width = row.count;
            longest = width > 1 ? Math.max(longest, run) : longest;
        }
        return longest;
    }

    /** Whether the delimiter is only a character in the values of a single column, as the comma of 1,50 is. */
    private static boolean isOneColumn(List<Cells> rows, int run, byte candidate) {
        if (rows.get(0).count > 1) {
            return false;
        }
        List<Cells> cut = rows.stream().filter(row -> row.count > 1).toList();
        if (run < 2) {
            // Rows of differing widths are a ragged table, which is refused later, unless most lines have one cell.
            return cut.size() * 2 <= rows.size() || rows.get(rows.size() - 1).count == 1 || isNumbers(cut, candidate);
        }
        return cut.size() * 10 < rows.size() || isNumbers(cut, candidate);
    }

    private static boolean isNumbers(List<Cells> rows, byte candidate) {
        Token token = new Token();
        NumberParser number = new NumberParser();
        for (Cells row : rows) {
            List<String> parts =
                    IntStream.range(0, row.count).mapToObj(row::text).toList();
            token.set(String.join(Character.toString(candidate), parts));
            if (!number.parse(token, DecimalMark.COMMA) && !number.parse(token, DecimalMark.POINT)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public CsvReader open(SourceFile file) throws IOException {
        Charset charset = Charset.forName(encoding);
        InputStream in = file.open(0);
        if (!DIRECT.contains(encoding)) {
            in = ReaderInputStream.builder()
                    .setReader(new InputStreamReader(in, charset.newDecoder()))
                    .setCharset(StandardCharsets.UTF_8)
                    .get();
            charset = StandardCharsets.UTF_8;
        }
        CsvReader reader = new CsvReader(in, file, this, charset, 0, 1);
        try {
            return hinted ? reader.skipLine() : reader.skipMark();
        } catch (IOException | LagoaException e) {
            reader.close();
            throw e;
        }
    }

    /** Opens a splittable file in the middle. */
    public CsvReader open(SourceFile file, long offset, long line) throws IOException {
        return new CsvReader(file.open(offset), file, this, Charset.forName(encoding), offset, line);
    }

    @Override
    public String describe() {
        String separated = switch (delimiter) {
            case NONE -> "one column";
            case '\t' -> "separated by tabs";
            default -> "separated by '" + (char) delimiter + "'";
        };
        return "CSV, " + encoding + ", " + separated;
    }

    /** Whether a cell must be written in quotes. Readers trim spaces that stand outside quotes. */
    public static boolean needsQuotes(String text) {
        return text.isEmpty()
                || text.charAt(0) <= ' '
                || text.charAt(text.length() - 1) <= ' '
                || StringUtils.containsAny(text, ',', '"', '\n', '\r');
    }
}
