package dev.lagoa.lakehouse;

import static java.util.Objects.requireNonNull;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Storage on this machine, through the JDK alone: Hadoop's would start processes, and need winutils on Windows. */
final class LocalStorage implements Storage {
    private static final String SCHEME = "file:";

    static boolean holds(String location) {
        // One letter before the colon is a Windows drive.
        return location.startsWith(SCHEME) || !location.matches("[a-zA-Z][\\w+.-]+:/.*");
    }

    static Path path(String location) {
        return new File(location.startsWith(SCHEME) ? location.substring(SCHEME.length()) : location).toPath();
    }

    static String location(Path path) {
        String absolute = path.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
        return SCHEME + (absolute.startsWith("/") ? "" : "/") + absolute;
    }

    /** Waits until a file, or a folder's list of names, is on disk. */
    static void sync(Path path) throws IOException {
        boolean folder = Files.isDirectory(path);
        if (folder && File.separatorChar == '\\') {
            // Windows cannot open a folder, and journals its names anyway.
            return;
        }
        try (FileChannel channel =
                FileChannel.open(path, folder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    @Override
    public FileIO fileIo() {
        return new LocalFileIo();
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        if (!Files.isDirectory(path(folder))) {
            return List.of();
        }
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path(folder))) {
            for (Path child : children) {
                File file = child.toFile();
                entries.add(new Entry(location(child), file.isDirectory(), file.length(), file.lastModified()));
            }
        }
        return entries;
    }

    @Override
    public void moveDurably(String from, String to) throws IOException {
        Path folder = Files.createDirectories(requireNonNull(path(to).getParent()));
        sync(Files.move(path(from), path(to)));
        sync(folder);
    }

    @Override
    public void deleteTree(String location) throws IOException {
        if (Files.exists(path(location))) {
            PathUtils.delete(path(location));
        }
    }

    @Override
    public Optional<Path> localPath(String location) {
        return Optional.of(path(location));
    }
}
