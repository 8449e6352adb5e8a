package dev.lagoa.files;

import dev.lagoa.error.NearNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Which sheet of a workbook holds the table. */
record SheetDialect(String sheet, boolean trims) implements Dialect {
    private static final int ROWS_TO_JUDGE = 40;

    static SheetDialect detect(SourceFile file, ReadOptions options, List<String> notes) throws IOException {
        checkExpansion(file);
        try (ReadableWorkbook workbook = SheetReader.openWorkbook(file)) {
            List<Sheet> sheets = workbook.getSheets().toList();
            String given = options.sheet();
            String chosen = given != null ? named(file, sheets, given) : firstTable(file, workbook, sheets, notes);
            return new SheetDialect(chosen, !options.allText());
        }
    }

    private static String named(SourceFile file, List<Sheet> sheets, String given) {
        List<String> names = sheets.stream().map(Sheet::getName).toList();
        return names.stream()
                .filter(name -> name.strip().equalsIgnoreCase(given.strip()))
                .findFirst()
                .orElseThrow(() -> file.error(
                        "SHEET_NOT_FOUND",
                        "it has no sheet '%s'.%s Its sheets are: %s."
                                .formatted(given, NearNames.hint(given, names), String.join(", ", names))));
    }

    /** The first visible sheet that is a table rather than a cover or notes, else the first that holds anything. */
    private static String firstTable(SourceFile file, ReadableWorkbook workbook, List<Sheet> sheets, List<String> notes)
            throws IOException {
        List<String> filled = new ArrayList<>();
        String table = null;
        for (Sheet sheet : sheets) {
            if (sheet.getVisibility() != SheetVisibility.VISIBLE) {
                continue;
            }
            SheetReader reader = new SheetReader(file, workbook, sheet, true);
            int rows = 0;
            int wide = 0;
            // Past the table, all that matters is whether a sheet holds anything.
            while (rows < (table == null ? ROWS_TO_JUDGE : 1)) {
                Cells row = reader.next();
                if (row == null) {
                    break;
                }
                rows += row.isBlank() ? 0 : 1;
                wide += row.filled() > 1 ? 1 : 0;
            }
            if (rows > 0) {
                filled.add(sheet.getName());
            }
            if (table == null && wide > 0 && wide * 3 >= rows) {
                table = sheet.getName();
            }
        }
        if (filled.isEmpty()) {
            throw file.error("EMPTY_FILE", "its visible sheets are empty. Name a hidden one with `sheet`.");
        }
        String chosen = table != null ? table : filled.get(0);
        filled.remove(chosen);
        if (!filled.isEmpty()) {
            notes.add("%s: read the sheet '%s' and not '%s'; `sheet` chooses another"
                    .formatted(file.name(), chosen, String.join("', '", filled)));
        }
        return chosen;
    }

    /** Unpacks every part to count it, since the sizes that a zip file declares can be false. */
    private static void checkExpansion(SourceFile file) throws IOException {
        long limit = Math.min(
                Limits.WORKBOOK_BYTES, Math.max(Limits.WORKBOOK_FREE_BYTES, file.size() * Limits.WORKBOOK_RATIO));
        long total = 0;
        byte[] block = new byte[1 << 16];
        try (ZipFile zip = new ZipFile(file.localPath().toFile())) {
            if (zip.getEntry("[Content_Types].xml") == null) {
                throw file.error(
                        "UNSUPPORTED_FILE", "this is a zip file but not an .xlsx workbook. Unpack or convert it.");
            }
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    for (int length = in.read(block); length >= 0; length = in.read(block)) {
                        total += length;
                        if (total > limit) {
                            throw file.error(
                                    "LIMIT_EXCEEDED",
                                    "it unpacks to more than %s MB, the limit for a workbook of its size. Save the sheet as CSV."
                                            .formatted(limit >> 20));
                        }
                    }
                }
            }
        } catch (ZipException | IllegalArgumentException e) {
            throw SheetReader.damaged(file);
        }
    }

    @Override
    public RecordReader open(SourceFile file) throws IOException {
        ReadableWorkbook workbook = SheetReader.openWorkbook(file);
        return new SheetReader(
                file, workbook, workbook.findSheet(sheet).orElseThrow(() -> SheetReader.damaged(file)), trims);
    }

    @Override
    public String describe() {
        return "workbook, sheet '" + sheet + "'";
    }
}
