package dev.lagoa.calendar.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Reads the text files that ship with the calendar. */
public final class ResourceFile {
    private ResourceFile() {}

    /** The lines that are neither blank nor comments. */
    public static List<String> lines(String name) {
        try (InputStream in =
                Objects.requireNonNull(ResourceFile.class.getResourceAsStream("/dev/lagoa/calendar/" + name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
