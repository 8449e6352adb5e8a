package dev.lagoa.files.survey;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import dev.lagoa.files.cells.Cells;
import java.io.Serializable;
import java.util.List;

/**
 * Where a file's table starts and what shape its rows have.
 *
 * @param headers the column names as written, some perhaps blank
 * @param headerLine the line of the names, or 0 where there is none
 * @param headerRow the cells of that line, by which a repeat of it is known
 * @param usualCount how many cells the first data row has, which trailing separators can set apart from the header
 * @param loose whether any row may add or omit trailing separators, there being no blank that they could hide a shifted
 *     value in
 */
public record Layout(
        Kind kind, List<String> headers, long headerLine, List<String> headerRow, int usualCount, boolean loose)
        implements Serializable {
    enum Kind {
        /** A row must have as many cells as the header. */
        DELIMITED,
        /** A row has any number of cells, each in its place. */
        SHEET,
        /** Like a sheet, but with no titles or notes: every record is data. */
        RECORDS
    }

    static Layout ofRecords(List<String> names) {
        return new Layout(Kind.RECORDS, List.copyOf(names), 0, List.of(), names.size(), true);
    }

    public boolean fits(Cells row) {
        int width = headers.size();
        if (row.count == width || kind != Kind.DELIMITED) {
            return true;
        }
        if (row.count != usualCount && !loose) {
            return false;
        }
        return row.count > width
                ? row.nextFilled(width) == row.count
                : headers.subList(row.count, width).stream().allMatch(String::isEmpty);
    }

    /** In a single column, a pair of quotes is a row with no value. */
    public boolean isBlank(Cells row) {
        return kind != Kind.RECORDS && row.isBlank() && !(headers.size() == 1 && row.kinds[0] == Cells.QUOTED);
    }

    /** As when files were joined end to end, or a report repeats its header on each page. */
    public boolean repeatsHeader(Cells row) {
        if (headerRow.size() < 2 || row.count < 2 || !mayBe(row, 1)) {
            return false;
        }
        for (int i = 0; i < Math.max(row.count, headerRow.size()); i++) {
            String expected = i < headerRow.size() ? headerRow.get(i) : "";
            if (!HeaderFinder.name(row, i).equals(expected)) {
                return false;
            }
        }
        return true;
    }

    /** A quick test, since it is asked of every row. */
    private boolean mayBe(Cells row, int index) {
        String name = headerRow.get(index);
        if (name.isEmpty() || row.starts[index] == row.ends[index]) {
            return name.isEmpty();
        }
        byte first = row.bytes[row.starts[index]];
        return first <= ' ' || first == name.charAt(0);
    }

    /** The failure for a row that does not {@link #fits fit}; {@code last} says whether it ends the file. */
    public LagoaException ragged(Cells row, boolean last) {
        String shortRow = last ? "MALFORMED_FILE.SHORT_LAST_ROW" : "MALFORMED_FILE.SHORT_ROW";
        return row.file.error(
                row.line,
                row.count > headers.size() ? "MALFORMED_FILE.LONG_ROW" : shortRow,
                row.count == 1 ? Message.of("PART.ONE_FIELD") : Message.of("PART.FIELDS", row.count),
                headerLine > 0 ? Message.of("PART.HEADER_LINE", headerLine) : Message.of("PART.FIRST_ROW"),
                headers.size());
    }
}
