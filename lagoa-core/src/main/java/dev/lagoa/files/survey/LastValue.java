package dev.lagoa.files.survey;

import dev.lagoa.files.SourceFile;
import dev.lagoa.files.csv.CsvDialect;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The last field of a CSV file that ends with a line break, kept to detect a truncated version later.
 *
 * @param offset where its last field starts; -1 if it is another file's
 * @param number that field, if it is a short number; otherwise empty
 */
public record LastValue(long offset, String number) {
    private static final int TAIL_BYTES = 28;
    private static final Pattern LINE_BREAK = Pattern.compile("[\r\n][\r\n\0\032]*\\z");

    /** Empty if it has no final line break, or is not plain CSV. */
    public static Optional<LastValue> of(FileSurvey survey) {
        SourceFile file = survey.file();
        long start = Math.max(0, file.size() - TAIL_BYTES);
        try (InputStream in = file.openStored(start)) {
            String tail = new String(in.readNBytes(TAIL_BYTES), StandardCharsets.ISO_8859_1);
            Matcher lineBreak = LINE_BREAK.matcher(tail);
            if (!(survey.dialect() instanceof CsvDialect csv) || !lineBreak.find() || file.isGzip()) {
                return Optional.empty();
            }
            String line = tail.substring(0, lineBreak.start());
            int field = Math.max(line.lastIndexOf(csv.delimiter()), line.lastIndexOf('\n')) + 1;
            String value = line.substring(field);
            return Optional.of(new LastValue(start + field, field > 0 && value.matches("-?\\d[\\d.,]*") ? value : ""));
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The same value without its offset, for checking the source's other files. */
    public LastValue inAnotherFile() {
        return new LastValue(-1, number);
    }

    boolean isOwn() {
        return offset >= 0;
    }

    /** Whether a file of this size, ending with this value, is the earlier one with its last number cut short. */
    boolean isCutTo(String value, long size) {
        return offset + value.length() == size && number.length() > value.length() && number.startsWith(value);
    }
}
