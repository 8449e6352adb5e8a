package dev.lagoa.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Files on this machine. */
record LocalTree(Path base) implements FileTree {
    @Override
    public boolean exists(String path) {
        // Unlike Path, File takes a name with * on Windows.
        File file = new File(path);
        return (file.isAbsolute() ? file : new File(base.toAbsolutePath().toFile(), path)).exists();
    }

    @Override
    public boolean isFolder(String path) {
        return Files.isDirectory(base.resolve(path));
    }

    @Override
    public boolean isFile(String path) {
        return Files.isRegularFile(base.resolve(path));
    }

    @Override
    public List<String> namesIn(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(base.resolve(folder))) {
            return entries.map(entry -> String.valueOf(entry.getFileName())).toList();
        }
    }

    @Override
    public List<String> filesUnder(String folder, int depth) throws IOException {
        Path root = base.resolve(folder);
        try (Stream<Path> walk = Files.walk(root, depth, FileVisitOption.FOLLOW_LINKS)) {
            return walk.filter(Files::isRegularFile)
                    .sorted()
                    .map(path -> root.relativize(path).toString().replace(File.separatorChar, '/'))
                    .toList();
        }
    }

    @Override
    public SourceFile file(String path) throws IOException {
        Path absolute = base.resolve(path).toAbsolutePath().normalize();
        return new SourceFile(absolute.toUri(), path, Files.size(absolute));
    }
}
