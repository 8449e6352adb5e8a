package dev.lagoa.engine.localfs;

import dev.lagoa.util.Disk;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** Hadoop's raw local files, less each call that runs {@code chmod}, {@code ls}, {@code readlink} or winutils. */
final class JdkFiles extends RawLocalFileSystem {
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        File file = pathToFile(path);
        BasicFileAttributes found;
        try {
            found = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
        } catch (IOException e) {
            // A file that cannot be read is not absent: a query would go on without its rows.
            boolean absent = e instanceof NoSuchFileException || isBelowAFile(file);
            throw absent ? new FileNotFoundException("File " + path + " does not exist") : e;
        }
        return new FileStatus(
                found.size(),
                found.isDirectory(),
                1,
                getDefaultBlockSize(path),
                found.lastModifiedTime().toMillis(),
                makeQualified(path));
    }

    @Override
    public FileStatus getFileLinkStatus(Path path) throws IOException {
        return getFileStatus(path);
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        FileStatus own = getFileStatus(path);
        if (!own.isDirectory()) {
            return new FileStatus[] {own};
        }
        String[] names = pathToFile(path).list();
        if (names == null) {
            throw new IOException("The folder " + path + " cannot be listed");
        }
        List<FileStatus> children = new ArrayList<>();
        for (String name : names) {
            try {
                children.add(getFileStatus(new Path(path, new Path(null, null, name))));
            } catch (IOException e) {
                // Another writer's temporary file may be gone, or on Windows be closed to us while it goes.
                if (!(e instanceof FileNotFoundException) && !name.startsWith(".")) {
                    throw e;
                }
            }
        }
        return children.toArray(FileStatus[]::new);
    }

    private static boolean isBelowAFile(File file) {
        File parent = file.getParentFile();
        return parent != null && (parent.isFile() || isBelowAFile(parent));
    }

    /** New files take the permissions that the system gives them. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission) throws IOException {
        Disk.createFolders(folder.toPath());
        return true;
    }

    /** A closed file is on disk, so a commit never names data that a power cut could take. */
    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, @Nullable FsPermission permission)
            throws IOException {
        File file = pathToFile(path);
        return new FileOutputStream(file, append) {
            @Override
            public void close() throws IOException {
                try {
                    if (getFD().valid()) {
                        getFD().sync();
                        Disk.sync(file.getParentFile().toPath());
                    }
                } finally {
                    super.close();
                }
            }
        };
    }
}
