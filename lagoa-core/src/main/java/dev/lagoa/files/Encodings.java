package dev.lagoa.files;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.lagoa.error.LagoaException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Which of UTF-8, UTF-16 and Windows-1252 a text file is in. ICU decides. */
final class Encodings {
    /** ICU tells UTF-16 by the start of a file, and the others only by bytes beyond ASCII. */
    private static final int START_BYTES = 32;

    private static final int EXHIBIT_BYTES = 2000;

    /** ICU gives any ASCII text a tenth of a chance of being UTF-16. */
    private static final int UTF_16_CONFIDENCE = 50;

    private static final String ADVICE = " text. Save the whole file as UTF-8, or name its encoding with `encoding`.";

    private Encodings() {}

    /** Gives ASCII when the first {@code limit} bytes hold nothing else, so that a later accent cannot be misread. */
    static Charset detect(SourceFile file, ReadOptions options, long limit) throws IOException {
        if (options.encoding() != null) {
            return Charset.forName(options.encoding());
        }
        byte[] exhibit = exhibit(file, limit);
        if (exhibit.length == 0) {
            return StandardCharsets.US_ASCII;
        }
        for (CharsetMatch match : new CharsetDetector().setText(exhibit).detectAll()) {
            if (match.getName().equals("UTF-8")
                    || (match.getName().startsWith("UTF-16") && match.getConfidence() >= UTF_16_CONFIDENCE)) {
                return Charset.forName(match.getName());
            }
        }
        return Charset.forName("windows-1252");
    }

    /** The start of the file and its first words beyond ASCII, wherever they are; nothing if it is plain ASCII. */
    private static byte[] exhibit(SourceFile file, long limit) throws IOException {
        ByteArrayOutputStream exhibit = new ByteArrayOutputStream();
        boolean plain = true;
        byte previous = 0;
        byte[] block = new byte[1 << 16];
        try (InputStream in = file.open(0)) {
            long seen = 0;
            while (seen < limit && exhibit.size() < EXHIBIT_BYTES) {
                int length = in.readNBytes(block, 0, block.length);
                if (length == 0) {
                    break;
                }
                int start = seen == 0 ? START_BYTES : 0;
                for (int i = 0; i < length; i++) {
                    byte next = block[i];
                    if ((next | previous) < 0 || i < start) {
                        exhibit.write(next);
                        plain &= next > 0;
                    }
                    previous = next;
                }
                seen += length;
            }
        }
        // ICU overlooks a broken sequence at the very end.
        exhibit.write(' ');
        return plain ? new byte[0] : exhibit.toByteArray();
    }

    /** A reader that fails on bytes that do not decode, where Java's default is a replacement character. */
    static Reader reader(InputStream in, Charset charset) {
        return new InputStreamReader(in, charset.newDecoder());
    }

    static LagoaException undecodable(SourceFile file, long line, Charset charset) {
        return file.error("UNDECODABLE_TEXT", line, "there are bytes here that are not " + charset + ADVICE);
    }

    /** For a reader that decodes ahead of the line that it is on. */
    static LagoaException undecodableFrom(SourceFile file, long line, String encoding) {
        return file.error("UNDECODABLE_TEXT", line, "from here on there are bytes that are not " + encoding + ADVICE);
    }
}
