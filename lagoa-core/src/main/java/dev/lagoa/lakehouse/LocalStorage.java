package dev.lagoa.lakehouse;

import static java.util.Objects.requireNonNull;

import dev.lagoa.engine.localfs.Disk;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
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

    @Override
    public FileIO fileIo() {
        return new LocalFileIo();
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path(folder))) {
            for (Path child : children) {
                File file = child.toFile();
                entries.add(new Entry(location(child), file.isDirectory(), file.length(), file.lastModified()));
            }
        } catch (NoSuchFileException | NotDirectoryException absent) {
            return List.of();
        }
        return entries;
    }

    @Override
    public List<String> names(String folder) throws IOException {
        String[] names = path(folder).toFile().list();
        // The slower way tells a folder that is absent from one that cannot be read, and so must not count as empty.
        return names == null ? Storage.super.names(folder) : List.of(names);
    }

    @Override
    public boolean exists(String location) {
        return Files.exists(path(location));
    }

    @Override
    public InputStream open(String location) throws IOException {
        return Files.newInputStream(path(location));
    }

    @Override
    public void moveDurably(String from, String to) throws IOException {
        Path folder = Disk.createFolders(requireNonNull(path(to).getParent()));
        Disk.sync(Files.move(path(from), path(to)));
        Disk.sync(folder);
    }

    @Override
    public void touch(String location) throws IOException {
        PathUtils.touch(path(location));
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
