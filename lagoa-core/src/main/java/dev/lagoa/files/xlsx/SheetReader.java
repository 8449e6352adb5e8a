package dev.lagoa.files.xlsx;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;
import dev.lagoa.files.Limits;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.RecordReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Gives a sheet's rows: the values that it stores, not those that it shows. Closing it closes the workbook. */
final class SheetReader implements RecordReader {
    private final SourceFile file;
    private final Workbook workbook;
    private final XmlPart xml;
    private final boolean trims;
    private final Cells cells;

    /** Stands for all the empty rows between two that hold something. */
    private final Cells gap;

    private long given;
    private boolean waiting;

    SheetReader(SourceFile file, Workbook workbook, Workbook.Sheet sheet, boolean trims) throws IOException {
        this.file = file;
        this.workbook = workbook;
        this.trims = trims;
        this.cells = new Cells(file, StandardCharsets.UTF_8);
        this.gap = new Cells(file, StandardCharsets.UTF_8);
        try {
            this.xml = workbook.part(sheet.part());
        } catch (XMLStreamException e) {
            throw Workbook.damaged(file);
        }
    }

    @Override
    public @Nullable Cells next() {
        if (!waiting && !readFilledRow()) {
            return null;
        }
        waiting = cells.line > given + 1;
        if (waiting) {
            gap.clear(given + 1);
            gap.lastLine = cells.line - 1;
        }
        Cells row = waiting ? gap : cells;
        given = row.lastLine;
        return row;
    }

    private boolean readFilledRow() {
        try {
            while (xml.nextWithin(0)) {
                if (xml.depth() == 3 && xml.name().equals("row")) {
                    readRow();
                    workbook.count(cells.count);
                    if (cells.count > 0) {
                        return true;
                    }
                }
            }
            return false;
        } catch (LagoaException e) {
            throw e;
        } catch (XMLStreamException | RuntimeException e) {
            throw Workbook.damaged(file);
        }
    }

    private void readRow() throws XMLStreamException {
        String number = xml.attribute("r");
        long line = number.isEmpty() ? cells.line + 1 : Integer.parseInt(number);
        if (line <= cells.line) {
            throw Workbook.damaged(file);
        }
        cells.clear(line);
        int column = -1;
        int depth = xml.depth();
        while (xml.nextWithin(depth)) {
            if (xml.name().equals("c")) {
                String address = xml.attribute("r");
                column = address.isEmpty() ? column + 1 : columnOf(address);
                readCell(column, address);
            }
        }
    }

    private static int columnOf(String address) {
        int column = 0;
        for (int i = 0; i < 3 && address.charAt(i) >= 'A'; i++) {
            column = column * 26 + (Character.toUpperCase(address.charAt(i)) - 'A' + 1);
        }
        return column - 1;
    }

    private void readCell(int column, String address) throws XMLStreamException {
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String value = null;
        boolean formula = false;
        int depth = xml.depth();
        while (xml.nextWithin(depth)) {
            switch (xml.name()) {
                case "v" -> value = xml.text();
                case "is" -> value = xml.richText();
                case "f" -> formula = true;
                default -> {}
            }
        }
        if (value == null || value.isEmpty()) {
            if (formula && !type.equals("str")) {
                throw file.error(
                        cells.line,
                        "MALFORMED_FILE.UNCALCULATED_FORMULA",
                        address.isEmpty() ? Message.of("PART.THIS_ROW") : address);
            }
            return;
        }
        switch (type) {
            case "", "n" -> format(style).write(number(value.strip()), workbook.from1904, cells, column);
            case "s" -> setText(column, sharedText(value.strip()));
            case "b" -> setText(column, String.valueOf(value.equals("1") || value.equals("true")));
            case "d" -> setText(column, value.replaceFirst("T00:00:00(\\.0+)?Z?$", ""));
            default -> setText(column, value);
        }
    }

    /** Refuses a very long number, since parsing takes time quadratic in its length. */
    private BigDecimal number(String digits) {
        if (digits.length() > Limits.NUMBER_CHARACTERS) {
            throw Workbook.damaged(file);
        }
        return new BigDecimal(digits);
    }

    private String sharedText(String index) throws XMLStreamException {
        String text = workbook.text(Integer.parseInt(index));
        workbook.count(text.length());
        return text;
    }

    private CellFormat format(String style) {
        int index = style.isEmpty() ? 0 : Integer.parseInt(style);
        return index < workbook.formats.size() ? workbook.formats.get(index) : CellFormat.builtIn(0);
    }

    private void setText(int column, String text) {
        if (!StringUtils.isBlank(text)) {
            cells.set(column, trims ? text.strip() : text, Cells.TEXT);
        }
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
