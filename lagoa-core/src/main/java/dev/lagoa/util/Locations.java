package dev.lagoa.util;

import java.io.File;
import java.nio.file.Path;

/** Locations as Hadoop writes them: a scheme, then the path with nothing escaped. */
public final class Locations {
    private static final String LOCAL = "file:";

    private Locations() {}

    public static boolean isLocal(String location) {
        // One letter before the colon is a Windows drive.
        return location.startsWith(LOCAL) || !location.matches("[a-zA-Z][\\w+.-]+:/.*");
    }

    public static Path path(String location) {
        return new File(location.startsWith(LOCAL) ? location.substring(LOCAL.length()) : location).toPath();
    }

    public static String of(Path path) {
        String absolute = path.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
        return LOCAL + (absolute.startsWith("/") ? "" : "/") + absolute;
    }

    /** The last part of a location or a path. */
    public static String name(String location) {
        return location.substring(location.lastIndexOf('/') + 1);
    }
}
