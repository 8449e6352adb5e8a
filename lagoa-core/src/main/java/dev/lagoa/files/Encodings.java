package dev.lagoa.files;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.lagoa.error.LagoaException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Which of UTF-8, UTF-16 and Windows-1252 a text file is in. ICU decides. */
public final class Encodings {
    private static final int START_BYTES = 32;
    private static final int BLOCK_BYTES = 1 << 16;

    /** ICU gives any ASCII text a tenth of a chance of being UTF-16. */
    private static final int UTF_16_CONFIDENCE = 50;

    private static final String ADVICE = " text. Save the whole file as UTF-8, or name its encoding with `encoding`.";

    private Encodings() {}

    /** Gives ASCII when the first {@code limit} bytes hold nothing else, so that a later accent cannot be misread. */
    public static Charset detect(SourceFile file, ReadOptions options, long limit) throws IOException {
        if (options.encoding() != null) {
            return Charset.forName(options.encoding());
        }
        byte[] exhibit;
        try (InputStream in = new BufferedInputStream(file.open(0))) {
            exhibit = exhibit(in, limit);
        }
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

    /**
     * What ICU is shown: the first bytes beyond ASCII, wherever they are, or the file's start if that may be UTF-16.
     * Shown more, it would take a UTF-8 file with one bad byte for Windows-1252, and garble every accent.
     */
    private static byte[] exhibit(InputStream in, long limit) throws IOException {
        in.mark(START_BYTES);
        byte[] start = in.readNBytes(START_BYTES);
        if (start.length > 3 && (start[0] == 0 || start[1] == 0 || (start[0] & start[1] & 0xFE) == 0xFE)) {
            return start;
        }
        in.reset();
        ByteArrayOutputStream run = new ByteArrayOutputStream();
        byte[] block = new byte[BLOCK_BYTES];
        int length = 1;
        for (long seen = 0;
                length > 0 && (seen < limit || run.size() > 0) && run.size() < BLOCK_BYTES;
                seen += length) {
            length = in.readNBytes(block, 0, block.length);
            for (int i = 0; i < length; i++) {
                if (block[i] < 0) {
                    run.write(block[i]);
                } else if (run.size() > 0) {
                    // ICU overlooks a broken sequence at the very end.
                    run.write(' ');
                    return run.toByteArray();
                }
            }
        }
        return run.toByteArray();
    }

    /** A reader that fails on bytes that do not decode, where Java's default is a replacement character. */
    public static Reader reader(InputStream in, Charset charset) {
        return new InputStreamReader(in, charset.newDecoder());
    }

    public static LagoaException undecodable(SourceFile file, long line, Charset charset) {
        return file.error("UNDECODABLE_TEXT", line, "there are bytes here that are not " + charset + ADVICE);
    }

    /** For a reader that decodes ahead of the line that it is on. */
    public static LagoaException undecodableFrom(SourceFile file, long line, String encoding) {
        return file.error("UNDECODABLE_TEXT", line, "from here on there are bytes that are not " + encoding + ADVICE);
    }
}
