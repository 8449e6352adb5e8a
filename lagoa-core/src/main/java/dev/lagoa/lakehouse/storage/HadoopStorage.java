package dev.lagoa.lakehouse.storage;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.hadoopio.HadoopFileIO;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Storage at any URL that Spark's Hadoop settings can reach. */
public record HadoopStorage(Configuration configuration) implements Storage {
    @Override
    public FileIO fileIo() {
        return new HadoopFileIO(configuration);
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        try {
            return Arrays.stream(fileSystem(folder).listStatus(new Path(folder)))
                    .map(file -> new Entry(
                            file.getPath().toString(), file.isDirectory(), file.getLen(), file.getModificationTime()))
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public boolean exists(String location) throws IOException {
        return fileSystem(location).exists(new Path(location));
    }

    @Override
    public InputStream open(String location) throws IOException {
        return fileSystem(location).open(new Path(location));
    }

    @Override
    public void moveDurably(String from, String to) throws IOException {
        fileSystem(to).mkdirs(new Path(to).getParent());
        if (!fileSystem(to).rename(new Path(from), new Path(to))) {
            throw new IOException("could not move " + from + " to " + to);
        }
    }

    @Override
    public void touch(String location) throws IOException {
        fileSystem(location).create(new Path(location), true).close();
    }

    @Override
    public void deleteTree(String location) throws IOException {
        if (!fileSystem(location).delete(new Path(location), true) && exists(location)) {
            throw new IOException("could not delete " + location);
        }
    }

    @Override
    public Optional<java.nio.file.Path> localPath(String location) {
        return Optional.empty();
    }

    private FileSystem fileSystem(String location) throws IOException {
        return new Path(location).getFileSystem(configuration);
    }
}
