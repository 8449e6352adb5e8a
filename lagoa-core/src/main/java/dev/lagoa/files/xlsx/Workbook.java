package dev.lagoa.files.xlsx;

import dev.lagoa.error.LagoaException;
import dev.lagoa.files.Limits;
import dev.lagoa.files.SourceFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An open .xlsx file: its sheets, and the texts and formats that their cells refer to. It is read here because
 * fastexcel's reader cannot tell a formula that gave an empty text from one that was never calculated.
 */
final class Workbook implements Closeable {
    record Sheet(String name, boolean visible, String part) {}

    private static final int READ_AHEAD_BYTES = 1 << 18;

    final List<Sheet> sheets = new ArrayList<>();

    final List<CellFormat> formats = new ArrayList<>();

    /** Whether its dates count from 1904, as on old Macs. */
    boolean from1904;

    private final SourceFile file;
    private final ZipFile zip;

    private final List<String> texts = new ArrayList<>();
    private @Nullable XmlPart unreadTexts;
    private final List<Closeable> readingAhead = new ArrayList<>();
    private long unpacked;

    /** A link from one part to another. */
    private record Link(String id, String type, String part) {}

    private Workbook(SourceFile file, ZipFile zip) {
        this.file = file;
        this.zip = zip;
    }

    static Workbook open(SourceFile file) throws IOException {
        Workbook workbook;
        try {
            workbook = new Workbook(
                    file, file.isLocal() ? new ZipFile(file.localPath().toFile()) : fetch(file));
        } catch (ZipException e) {
            throw damaged(file);
        }
        try {
            workbook.readIndex();
            return workbook;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            workbook.close();
            throw e instanceof LagoaException known ? known : damaged(file);
        }
    }

    /** A zip file is read out of order, so one at a URL is first copied here. The copy goes when it is closed. */
    private static ZipFile fetch(SourceFile file) throws IOException {
        Path copy = Files.createTempFile("lagoa-", ".xlsx");
        try (InputStream in = file.openStored(0);
                OutputStream out = Files.newOutputStream(copy)) {
            in.transferTo(out);
        } catch (IOException e) {
            Files.delete(copy);
            throw e;
        }
        return new ZipFile(copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
    }

    static LagoaException damaged(SourceFile file) {
        return file.error("MALFORMED_FILE.WORKBOOK");
    }

    /** The stream closes with the workbook. */
    XmlPart part(String name) throws IOException, XMLStreamException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw damaged(file);
        }
        InputStream bytes = zip.getInputStream(entry);
        if (entry.getCompressedSize() > READ_AHEAD_BYTES) {
            // Another core unpacks it meanwhile.
            bytes = ReadAheadInputStream.builder()
                    .setInputStream(bytes)
                    .setBufferSize(READ_AHEAD_BYTES)
                    .get();
            readingAhead.add(bytes);
        }
        // The sizes that a zip file declares can be false.
        return new XmlPart(new ProxyInputStream(bytes) {
            @Override
            protected void afterRead(int bytes) {
                count(Math.max(bytes, 0));
            }
        });
    }

    /** Counts what is read out of it. Many cells may share one text, and many sheets one part, and each use counts. */
    void count(long bytes) {
        unpacked += bytes;
        long limit = Math.min(Limits.WORKBOOK_BYTES, Limits.expansion(file.size()));
        if (unpacked > limit) {
            throw file.error("LIMIT_EXCEEDED.WORKBOOK", limit >> 20);
        }
    }

    private void readIndex() throws IOException, XMLStreamException {
        String main = links("").stream()
                .filter(link ->
                        link.type().equals("officeDocument") && link.part().startsWith("xl/"))
                .map(Link::part)
                .findFirst()
                .orElse("xl/workbook.xml");
        if (zip.getEntry(main) == null || !main.endsWith(".xml")) {
            throw file.error("UNSUPPORTED_FILE.ZIP");
        }
        Map<String, String> worksheets = new HashMap<>();
        for (Link link : links(main)) {
            switch (link.type()) {
                case "worksheet" -> worksheets.put(link.id(), link.part());
                // Some writers link to a table of texts that they had no need to write.
                case "sharedStrings" -> unreadTexts = zip.getEntry(link.part()) == null ? null : part(link.part());
                case "styles" -> readFormats(link.part());
                default -> {}
            }
        }
        XmlPart xml = part(main);
        while (xml.nextWithin(0)) {
            String part = xml.name().equals("sheet") ? worksheets.get(xml.attribute("id")) : null;
            if (part != null) {
                sheets.add(
                        new Sheet(xml.attribute("name"), xml.attribute("state").matches("|visible"), part));
            } else if (xml.name().equals("workbookPr") && xml.depth() == 2) {
                from1904 = xml.attribute("date1904").matches("1|true");
            }
        }
    }

    private List<Link> links(String from) throws IOException, XMLStreamException {
        String folder = FilenameUtils.getPath(from);
        String name = folder + "_rels/" + FilenameUtils.getName(from) + ".rels";
        List<Link> links = new ArrayList<>();
        if (zip.getEntry(name) != null) {
            XmlPart xml = part(name);
            while (xml.nextWithin(0)) {
                String target = xml.attribute("Target");
                String part = target.startsWith("/") ? target.substring(1) : folder + target;
                links.add(new Link(xml.attribute("Id"), FilenameUtils.getName(xml.attribute("Type")), part));
            }
        }
        return links;
    }

    /** A shared text. They are read only as far as they are asked for, so that a look at the first rows is quick. */
    String text(int index) throws XMLStreamException {
        while (index >= texts.size() && unreadTexts != null && unreadTexts.nextWithin(0)) {
            if (unreadTexts.name().equals("si")) {
                texts.add(unreadTexts.richText());
            }
        }
        return texts.get(index);
    }

    private void readFormats(String name) throws IOException, XMLStreamException {
        Map<String, CellFormat> known = new HashMap<>();
        XmlPart xml = part(name);
        String section = "";
        while (xml.nextWithin(0)) {
            String id = xml.attribute("numFmtId");
            if (xml.depth() == 2) {
                section = xml.name();
            } else if (section.equals("numFmts") && xml.name().equals("numFmt")) {
                known.put(id, CellFormat.of(StringUtils.left(xml.attribute("formatCode"), Limits.NUMBER_CHARACTERS)));
            } else if (section.equals("cellXfs") && xml.name().equals("xf")) {
                formats.add(known.getOrDefault(id, CellFormat.builtIn(id.isEmpty() ? 0 : Integer.parseInt(id))));
            }
        }
    }

    @Override
    public void close() throws IOException {
        readingAhead.forEach(IOUtils::closeQuietly);
        zip.close();
    }
}
