package dev.lagoa.files.xlsx;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.NearNames;
import dev.lagoa.files.FileFormat;
import dev.lagoa.files.ReadOptions;
import dev.lagoa.files.SourceFile;
import dev.lagoa.files.cells.Cells;
import dev.lagoa.files.cells.Dialect;
import dev.lagoa.files.cells.RecordReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Which sheet of a workbook holds the table. */
public record SheetDialect(String sheet, boolean trims) implements Dialect {
    private static final int ROWS_TO_JUDGE = 40;

    /** What the first rows of a sheet that is not empty show. */
    private record Glance(String sheet, boolean isTable) {}

    public static SheetDialect detect(SourceFile file, ReadOptions options, List<String> notes) throws IOException {
        try (Workbook workbook = Workbook.open(file)) {
            String given = options.sheet();
            String chosen = given != null
                    ? named(file, workbook, given).name()
                    : firstTable(file, glance(file, workbook), options, notes);
            return new SheetDialect(chosen, !options.allText());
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
    private static String firstTable(SourceFile file, List<Glance> glances, ReadOptions options, List<String> notes) {
        if (glances.isEmpty()) {
            throw file.error("EMPTY_FILE.SHEETS");
        }
        Glance chosen = glances.stream().filter(Glance::isTable).findFirst().orElse(glances.get(0));
        List<String> others = glances.stream()
                .filter(other -> !other.equals(chosen))
                .map(Glance::sheet)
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
            return glance(file, workbook).stream()
                    .filter(Glance::isTable)
                    .map(Glance::sheet)
                    .toList();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static List<Glance> glance(SourceFile file, Workbook workbook) throws IOException {
        List<Glance> glances = new ArrayList<>();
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
                glances.add(new Glance(sheet.name(), wide > 0 && wide * 3 >= rows));
            }
        }
        return glances;
    }

    @Override
    public RecordReader open(SourceFile file) throws IOException {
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
