package dev.lagoa.files;

import dev.lagoa.error.LagoaException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;

/**
 * One data file. Every byte that we parse is read through here, on the driver or on an executor.
 *
 * @param name the file as messages name it
 * @param size its length as stored
 */
public record SourceFile(URI location, String name, long size) implements Serializable {
    /** The file's name with no folder, extension or {@code .gz}. */
    public String stem() {
        return FilenameUtils.getBaseName(withoutGz(name));
    }

    public String extension() {
        return extensionOf(name);
    }

    static String extensionOf(String name) {
        String plain = withoutGz(name);
        return plain.substring(plain.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    private static String withoutGz(String name) {
        return name.replaceFirst("(?i)\\.gz$", "");
    }

    public boolean isGzip() throws IOException {
        try (InputStream in = openStored(0)) {
            return in.read() == 0x1f && in.read() == 0x8b;
        }
    }

    /** The content from {@code offset} on. A gzip file is unpacked, and can only be opened at its start. */
    public InputStream open(long offset) throws IOException {
        return offset == 0 && isGzip() ? LimitedGzipStream.open(this) : openStored(offset);
    }

    /** The bytes as they are stored, from {@code offset} on. */
    public InputStream openStored(long offset) throws IOException {
        if (!isLocal()) {
            return Urls.open(location, offset);
        }
        SeekableByteChannel channel = Files.newByteChannel(localPath());
        return Channels.newInputStream(channel.position(offset));
    }

    public boolean isLocal() {
        return "file".equals(location.getScheme());
    }

    /** For the readers that need random access to a local file: workbooks, and Parquet on DuckDB. */
    public Path localPath() {
        return Path.of(location);
    }

    public LagoaException error(String condition, String problem) {
        return new LagoaException(condition, name + ": " + problem);
    }

    public LagoaException error(String condition, long line, String problem) {
        return new LagoaException(condition, place(line) + ": " + problem);
    }

    public String place(long line) {
        return name + ", " + lineWord() + " " + line;
    }

    public String lineWord() {
        return extension().startsWith("xls") ? "row" : "line";
    }

    public LagoaException unreadable(IOException cause) {
        String problem;
        if (cause instanceof NoSuchFileException) {
            problem = "it does not exist. Check the path.";
        } else if (cause instanceof AccessDeniedException) {
            problem = "permission to read it is denied.";
        } else {
            problem = "it cannot be read (" + cause.getMessage()
                    + "). Check that it is whole and that no program is writing it.";
        }
        return error("UNREADABLE_FILE", problem);
    }
}
