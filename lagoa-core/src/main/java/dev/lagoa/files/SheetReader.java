package dev.lagoa.files;

import dev.lagoa.error.LagoaException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Gives a sheet's rows: the values that it stores, not those that it shows. */
final class SheetReader implements RecordReader {
    /** How a workbook writes a character that XML cannot hold. */
    private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-Fa-f]{4})_");

    private final SourceFile file;
    private final ReadableWorkbook workbook;
    private final Iterator<Row> rows;
    private final boolean trims;
    private final Cells cells;
    private final Map<String, CellFormat> formats = new HashMap<>();

    /** A row that was read ahead, while the rows that the sheet skips are given as one blank. */
    private @Nullable Row waiting;

    SheetReader(SourceFile file, ReadableWorkbook workbook, Sheet sheet, boolean trims) throws IOException {
        this.file = file;
        this.workbook = workbook;
        this.trims = trims;
        this.cells = new Cells(file, StandardCharsets.UTF_8);
        try {
            this.rows = sheet.openStream().iterator();
        } catch (RuntimeException e) {
            throw damaged(file);
        }
    }

    static ReadableWorkbook openWorkbook(SourceFile file) throws IOException {
        try {
            return new ReadableWorkbook(file.localPath().toFile(), new ReadingOptions(true, false));
        } catch (RuntimeException e) {
            throw damaged(file);
        }
    }

    static LagoaException damaged(SourceFile file) {
        return file.error(
                "MALFORMED_FILE",
                "the workbook is damaged or is not one. Open it in Excel and save it as .xlsx again.");
    }

    @Override
    public @Nullable Cells next() {
        try {
            Row row = waiting != null ? waiting : nextFilledRow();
            waiting = null;
            if (row == null) {
                return null;
            }
            long expected = cells.lastLine + 1;
            if (row.getRowNum() < expected) {
                throw damaged(file);
            }
            cells.clear(expected);
            if (row.getRowNum() > expected) {
                cells.lastLine = row.getRowNum() - 1L;
                waiting = row;
                return cells;
            }
            for (Cell cell : row) {
                if (cell != null) {
                    read(cell);
                }
            }
            return cells;
        } catch (LagoaException e) {
            throw e;
        } catch (RuntimeException e) {
            throw damaged(file);
        }
    }

    /** Sheets often end in rows that have a style and nothing else. */
    private @Nullable Row nextFilledRow() {
        while (rows.hasNext()) {
            Row row = rows.next();
            if (row.stream().anyMatch(cell -> cell != null && cell.getType() != CellType.EMPTY)) {
                return row;
            }
        }
        return null;
    }

    private void read(Cell cell) {
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            String code = cell.getDataFormatString() != null ? cell.getDataFormatString() : "";
            CellFormat format = formats.computeIfAbsent(
                    cell.getDataFormatId() + code, key -> CellFormat.of(cell.getDataFormatId(), code));
            format.write(number, workbook.isDate1904(), cells, cell.getColumnIndex());
        } else if (value != null) {
            String text = unescape(value.toString());
            if (!text.isBlank()) {
                cells.set(cell.getColumnIndex(), trims ? text.strip() : text, Cells.TEXT);
            }
        } else if (cell.getType() == CellType.FORMULA) {
            throw file.error(
                    "MALFORMED_FILE",
                    cells.line,
                    "the formula in %s was never calculated. Open the workbook in Excel and save it."
                            .formatted(cell.getAddress()));
        }
    }

    private static String unescape(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        return ESCAPE.matcher(text)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
