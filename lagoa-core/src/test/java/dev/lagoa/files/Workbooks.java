package dev.lagoa.files;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes workbooks from the XML of their rows, so that a test says exactly what a cell stores. */
public final class Workbooks {
    private static final String MAIN = "xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";
    private static final String OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006";
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

    /** Styles: 1 date, 2 two places, 3 a custom date and time, 4 reais, 5 a CEP, 6 a time, 7 a percentage. */
    private static final String STYLES = """
            <styleSheet %s><numFmts><numFmt numFmtId='164' formatCode='[$-416]dd/mm/yyyy\\ hh:mm;@'/>
            <numFmt numFmtId='165' formatCode='"R$ mensais"\\ #,##0.00;[Red]\\-#,##0.00'/>
            <numFmt numFmtId='166' formatCode='00000\\-000'/></numFmts>
            <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='2'/><xf numFmtId='164'/><xf numFmtId='165'/>
            <xf numFmtId='166'/><xf numFmtId='20'/><xf numFmtId='10'/></cellXfs></styleSheet>""".formatted(MAIN);

    private Workbooks() {}

    public static String text(String address, String text) {
        return "<c r='%s' t='inlineStr'><is><t>%s</t></is></c>".formatted(address, text);
    }

    /** The sheets are named S1, S2 and so on. */
    public static byte[] of(boolean from1904, String... sheets) throws IOException {
        return of(from1904, "", sheets);
    }

    /** One sheet, whose cells of type {@code s} and value 0 all hold this text. */
    static byte[] sharing(String text, String sheet) throws IOException {
        return of(false, text, new String[] {sheet});
    }

    private static byte[] of(boolean from1904, String sharedText, String[] sheets) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        StringBuilder listed = new StringBuilder();
        StringBuilder links = new StringBuilder();
        for (int i = 1; i <= sheets.length; i++) {
            parts.put(
                    "xl/worksheets/s" + i + ".xml",
                    "<worksheet %s><sheetData>%s</sheetData></worksheet>".formatted(MAIN, sheets[i - 1]));
            listed.append("<sheet name='S%s' sheetId='%s' r:id='r%s'/>".formatted(i, i, i));
            links.append(
                    "<Relationship Id='r%s' Type='%s/worksheet' Target='worksheets/s%s.xml'/>".formatted(i, OFFICE, i));
        }
        parts.put("xl/texts.xml", "<sst %s><si><t>%s</t></si></sst>".formatted(MAIN, sharedText));
        links.append("<Relationship Id='t' Type='%s/sharedStrings' Target='texts.xml'/>".formatted(OFFICE));
        parts.put("xl/styles.xml", STYLES);
        links.append("<Relationship Id='s' Type='%s/styles' Target='/xl/styles.xml'/>".formatted(OFFICE));
        parts.put(
                "xl/_rels/workbook.xml.rels",
                "<Relationships xmlns='%s/relationships'>%s</Relationships>".formatted(PACKAGE, links));
        parts.put(
                "xl/workbook.xml",
                "<workbook %s xmlns:r='%s'><workbookPr date1904='%s'/><sheets>%s</sheets></workbook>"
                        .formatted(MAIN, OFFICE, from1904 ? 1 : 0, listed));
        parts.put("[Content_Types].xml", """
                <Types xmlns='%s/content-types'><Override PartName='/xl/workbook.xml' ContentType='%s.sheet.main+xml'/>
                <Override PartName='/xl/styles.xml' ContentType='%s.styles+xml'/></Types>""".formatted(PACKAGE, TYPE, TYPE));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
