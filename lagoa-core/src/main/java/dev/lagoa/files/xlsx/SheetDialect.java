package dev.lagoa.files.xlsx;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import dev.lagoa.files.FileFormat;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Dialect;
import dev.lagoa.files.cells.RecordReader;
import dev.lagoa.files.cells.RowSpool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Which sheet of a workbook holds the table. */
public record SheetDialect(String sheet, boolean trims, RowSpool spool) implements Dialect {
    private static final int ROWS_TO_JUDGE = 40;

    /** A sheet that is not empty, and whether its first rows look like a table. */
    private record Preview(String sheet, boolean isTable) {}

    public static SheetDialect detect(SourceFile file, ReadOptions options, List<String> notes) throws IOException {
        try (Workbook workbook = Workbook.open(file)) {
            String given = options.sheet();
            String chosen = given != null
                    ? named(file, workbook, given).name()
                    : firstTable(file, preview(file, workbook), options, notes);
            return new SheetDialect(chosen, !options.allText(), new RowSpool());
        }
    }

    private static Workbook.Sheet named(SourceFile file, Workbook workbook, String given) {
        List<String> names = workbook.sheets.stream().map(Workbook.Sheet::name).toList();
        return workbook.sheets.stream()
                .filter(sheet -> names.contains(given)
                        ? sheet.name().equals(given)
                        : sheet.name().strip().equalsIgnoreCase(given.strip()))
                .findFirst()
                .orElseThrow(() ->
                        file.error("SHEET_NOT_FOUND", given, NearNames.hint(given, names), String.join(", ", names)));
    }

    /** The first visible sheet that is a table rather than a cover or notes, else the first that holds anything. */
    private static String firstTable(SourceFile file, List<Preview> previews, ReadOptions options, List<String> notes) {
        if (previews.isEmpty()) {
            throw file.error("EMPTY_FILE.SHEETS");
        }
        Preview chosen = previews.stream().filter(Preview::isTable).findFirst().orElse(previews.get(0));
        List<String> others = previews.stream()
                .filter(other -> !other.equals(chosen))
                .map(Preview::sheet)
                .toList();
        if (!others.isEmpty()) {
            notes.add(options.note("PART.NOTE_OTHER_SHEETS", file.name(), chosen.sheet(), String.join("', '", others)));
        }
        return chosen.sheet();
    }

    /** The visible sheets that hold tables; none for a file that is not a workbook. */
    public static List<String> tables(SourceFile file) {
        if (FileFormat.of(file, ReadOptions.DEFAULTS) != FileFormat.XLSX) {
            return List.of();
        }
        try (Workbook workbook = Workbook.open(file)) {
            return preview(file, workbook).stream()
                    .filter(Preview::isTable)
                    .map(Preview::sheet)
                    .toList();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static List<Preview> preview(SourceFile file, Workbook workbook) throws IOException {
        List<Preview> previews = new ArrayList<>();
        for (Workbook.Sheet sheet :
                workbook.sheets.stream().filter(Workbook.Sheet::visible).toList()) {
            int rows = 0;
            int wide = 0;
            try {
                SheetReader reader = new SheetReader(file, workbook, sheet, true);
                for (Cells row = reader.next(); row != null && rows < ROWS_TO_JUDGE; row = reader.next()) {
                    rows += row.isBlank() ? 0 : 1;
                    wide += row.filled() > 1 ? 1 : 0;
                }
            } catch (LagoaException e) {
                // It is reported if this sheet is the one to be read, and must not be passed over for it.
                rows++;
                wide = rows;
            }
            if (rows > 0) {
                previews.add(new Preview(sheet.name(), wide > 0 && wide * 3 >= rows));
            }
        }
        return previews;
    }

    @Override
    public RecordReader open(SourceFile file) throws IOException {
        return spool.open(file, () -> parse(file));
    }

    private RecordReader parse(SourceFile file) throws IOException {
        Workbook workbook = Workbook.open(file);
        try {
            return new SheetReader(file, workbook, named(file, workbook, sheet), trims);
        } catch (IOException | LagoaException e) {
            workbook.close();
            throw e;
        }
    }

    @Override
    public String describe() {
        return "workbook, sheet '" + sheet + "'";
    }
}
