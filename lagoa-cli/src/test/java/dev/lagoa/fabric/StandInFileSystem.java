package dev.lagoa.fabric;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Shows the stand-in's folder to Hadoop as {@code abfss://WORKSPACE@host/ITEM/...}. It opens no connection. */
public final class StandInFileSystem extends FileSystem {
    static final String ROOT = "fs.standin.root";

    private final RawLocalFileSystem local = new RawLocalFileSystem() {
        @Override
        public void setPermission(Path path, FsPermission permission) {}
    };
    private URI uri;

    @Override
    public void initialize(URI name, Configuration configuration) throws IOException {
        super.initialize(name, configuration);
        setConf(configuration);
        uri = URI.create(name.getScheme() + "://" + name.getAuthority());
        local.initialize(URI.create("file:///"), configuration);
    }

    @Override
    public URI getUri() {
        return uri;
    }

    @Override
    public FSDataInputStream open(Path path, int buffer) throws IOException {
        return local.open(inFolder(path), buffer);
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission mode,
            boolean overwrite,
            int buffer,
            short copies,
            long block,
            Progressable progress)
            throws IOException {
        return local.create(writable(path), overwrite, buffer, copies, block, progress);
    }

    @Override
    public FSDataOutputStream append(Path path, int buffer, Progressable progress) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        return !exists(to) && local.rename(inFolder(from), writable(to));
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        return local.delete(writable(path), recursive);
    }

    @Override
    public boolean mkdirs(Path path, FsPermission mode) throws IOException {
        return exists(path) || local.mkdirs(writable(path));
    }

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
        if (getFileStatus(folder).isFile()) {
            return new FileStatus[] {getFileStatus(folder)};
        }
        FileStatus[] entries = local.listStatus(inFolder(folder));
        for (int i = 0; i < entries.length; i++) {
            entries[i] = at(new Path(folder, entries[i].getPath().getName()), entries[i]);
        }
        return entries;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        return at(path, local.getFileStatus(inFolder(path)));
    }

    @Override
    public void setWorkingDirectory(Path folder) {}

    @Override
    public Path getWorkingDirectory() {
        return new Path(uri + "/");
    }

    private FileStatus at(Path path, FileStatus file) {
        return new FileStatus(
                file.getLen(), file.isDirectory(), 1, 1 << 27, file.getModificationTime(), makeQualified(path));
    }

    private Path inFolder(Path path) {
        return new Path(
                getConf().get(ROOT) + "/" + uri.getUserInfo() + path.toUri().getPath());
    }

    private Path writable(Path path) throws IOException {
        if (!path.toUri().getPath().matches("/[^/]+/(Tables|Files)/.+")) {
            throw new IOException("OneLake takes nothing at " + path);
        }
        return inFolder(path);
    }
}
