package dev.lagoa.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** Reads a small text file, such as a query, in whichever encoding an editor saved it. */
public final class TextFiles {
    private static final int MAX_MEGABYTES = 16;

    private TextFiles() {}

    /** The text, with no byte order mark. */
    public static String read(Path path) {
        SourceFile file = new SourceFile(path.toAbsolutePath().toUri(), path.toString(), 0);
        try (InputStream in = file.open(0)) {
            byte[] bytes = in.readNBytes((MAX_MEGABYTES << 20) + 1);
            if (bytes.length > MAX_MEGABYTES << 20) {
                throw file.error("LIMIT_EXCEEDED.TEXT_FILE", MAX_MEGABYTES);
            }
            Charset charset = Encodings.detect(file, ReadOptions.DEFAULTS, bytes.length);
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw file.error("UNDECODABLE_TEXT.TEXT_FILE");
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
