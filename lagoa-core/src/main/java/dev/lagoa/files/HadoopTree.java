package dev.lagoa.files;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Files at a Hadoop URL. A path that is itself a URL stands alone. */
record HadoopTree(String base) implements FileTree {
    @Override
    public boolean exists(String path) throws IOException {
        return status(path).isPresent();
    }

    @Override
    public boolean isFolder(String path) throws IOException {
        return status(path).filter(FileStatus::isDirectory).isPresent();
    }

    @Override
    public boolean isFile(String path) throws IOException {
        return status(path).filter(FileStatus::isFile).isPresent();
    }

    @Override
    public List<String> namesIn(String folder) throws IOException {
        return Arrays.stream(list(folder))
                .map(entry -> entry.getPath().getName())
                .toList();
    }

    @Override
    public List<String> filesUnder(String folder, int depth) throws IOException {
        List<String> files = new ArrayList<>();
        for (FileStatus entry : list(folder)) {
            String name = entry.getPath().getName();
            if (entry.isFile()) {
                files.add(name);
            } else if (depth > 1) {
                filesUnder(folder + name + "/", depth - 1).forEach(below -> files.add(name + "/" + below));
            }
        }
        return files.stream().sorted().toList();
    }

    @Override
    public SourceFile file(String path) throws IOException {
        FileStatus file = status(path).orElseThrow(() -> new FileNotFoundException(path));
        return new SourceFile(resolve(path).toUri(), path, file.getLen());
    }

    private FileStatus[] list(String folder) throws IOException {
        return Urls.fileSystem(resolve(folder)).listStatus(resolve(folder));
    }

    private Optional<FileStatus> status(String path) throws IOException {
        try {
            return Optional.of(Urls.fileSystem(resolve(path)).getFileStatus(resolve(path)));
        } catch (FileNotFoundException absent) {
            return Optional.empty();
        }
    }

    private Path resolve(String path) {
        return new Path(Urls.isUrl(path) ? path : base + "/" + path);
    }
}
