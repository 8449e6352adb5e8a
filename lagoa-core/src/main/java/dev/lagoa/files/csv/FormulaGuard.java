package dev.lagoa.files.csv;

import dev.lagoa.files.cells.Cells;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The apostrophe that keeps a spreadsheet from taking a CSV file's text for a formula. Text that already has one there
 * gets another, so taking one away always gives the text back.
 */
public final class FormulaGuard {
    /** A spreadsheet that expects semicolons, as in Brazil, also starts a cell after each of them and on each line. */
    private static final String CELL_START = "(?<![^;\r\n])";

    private static final String FORMULA = "(?=['\" \t]*+[=+\\-@＝＋－＠])";
    private static final String CONTROL = "(?='*+[\t\r\n])";

    private static final Pattern PLACE = Pattern.compile(CELL_START + FORMULA + "|^" + CONTROL);
    private static final Pattern GUARD = Pattern.compile(CELL_START + "'" + FORMULA + "|^'" + CONTROL);

    /** Each with the control characters. The last is the first byte of the full-width signs. */
    private static final boolean[] MAY_NOT_START = bytesOf(" '=+-@\u00EF");

    private static final boolean[] MAY_NOT_STAND = bytesOf(",;|\"");

    private FormulaGuard() {}

    public static String add(String text) {
        boolean harmless = StringUtils.containsNone(text, '=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠');
        return harmless ? text : PLACE.matcher(text).replaceAll("'");
    }

    /** A quick test of UTF-8 text, true only if it needs neither a guard nor quotes. */
    public static boolean isPlain(byte[] text, int from, int to) {
        if (from == to || MAY_NOT_START[text[from] & 0xFF] || text[to - 1] == ' ') {
            return false;
        }
        boolean special = false;
        for (int i = from; i < to; i++) {
            special |= MAY_NOT_STAND[text[i] & 0xFF];
        }
        return !special;
    }

    private static boolean[] bytesOf(String latin1) {
        boolean[] found = new boolean[256];
        Arrays.fill(found, 0, ' ', true);
        latin1.chars().forEach(character -> found[character] = true);
        return found;
    }

    static String remove(String text) {
        return GUARD.matcher(text).replaceAll("");
    }

    /** Whether a cell of a file for spreadsheets stands in quotes. */
    public static boolean needsQuotes(String cell) {
        return CsvDialect.needsQuotes(cell) || cell.startsWith("'") || StringUtils.containsAny(cell, ';', '\t', '|');
    }

    /**
     * Whether Lagoa wrote this file with guards. It marks one by quoting the first name and no other cell needlessly.
     * Other programs quote either all their names or only the cells that need it.
     */
    static boolean isMarked(List<Cells> rows) {
        if (rows.isEmpty() || rows.get(0).kinds[0] != Cells.QUOTED) {
            return false;
        }
        int first = 1;
        for (Cells row : rows) {
            for (int i = first; i < row.count; i++) {
                if (row.kinds[i] == Cells.QUOTED && !needsQuotes(row.text(i))) {
                    return false;
                }
            }
            first = 0;
        }
        return true;
    }

    /** Takes the guards out of a row in UTF-8, in place. */
    static void removeFrom(Cells row) {
        for (int i = 0; i < row.count; i++) {
            if (row.kinds[i] == Cells.QUOTED) {
                byte[] plain = remove(row.decode(i)).getBytes(StandardCharsets.UTF_8);
                if (plain.length < row.ends[i] - row.starts[i]) {
                    System.arraycopy(plain, 0, row.bytes, row.starts[i], plain.length);
                    row.ends[i] = row.starts[i] + plain.length;
                    row.kinds[i] = Cells.GUARDED;
                }
            }
        }
    }
}
